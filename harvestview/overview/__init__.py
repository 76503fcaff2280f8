"""The home page, which reads from every app."""
