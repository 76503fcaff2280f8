"""The pages for problems, changes, assets and targets."""
