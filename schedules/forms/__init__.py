"""The schedule form and the filters of the lists."""
