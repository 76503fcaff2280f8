"""Every target in one list: what people say of it, what was found, and which schedules check it."""
