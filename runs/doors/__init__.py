"""The first home of the view helpers, which programs written against 1.0.0 import."""
