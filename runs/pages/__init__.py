"""The pages for runs, and the parts of a form that the run and schedule forms share."""
