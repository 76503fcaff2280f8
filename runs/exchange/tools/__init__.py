"""The output of other discovery tools, and plain lists of names."""
