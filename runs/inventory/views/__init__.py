"""The pages for changes, assets and targets."""
