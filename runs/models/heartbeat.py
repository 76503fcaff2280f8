from django.db import models


class Heartbeat(models.Model):
    """The last time that one machine's cluster proved, by running a task, that it works."""

    holder = models.CharField(primary_key=True, max_length=32)
    host = models.TextField()
    scheduler = models.BooleanField()
    worker = models.BooleanField()
    beat_at = models.DateTimeField()
