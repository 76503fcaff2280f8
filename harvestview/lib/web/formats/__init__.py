"""Django looks here, by FORMAT_MODULE_PATH, for how the admin writes a time."""
