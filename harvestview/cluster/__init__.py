"""The django-q2 cluster that is both worker and scheduler, and the process that keeps it and the web server alive."""
