"""What the child process of a run executes. It has no Django and no database access."""
