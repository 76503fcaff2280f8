"""The control plane: when checks are due, and what came of each occurrence."""
