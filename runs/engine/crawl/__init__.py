"""Page recipes: what to read from a web site, and the crawl and browser that read it."""
