"""Editing and trying page recipes, and keeping their headers secret. `runs.engine.crawl` executes them."""
