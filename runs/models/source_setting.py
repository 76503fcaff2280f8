from django.db import models

from harvestview.lib.encryption import EncryptedText


class SourceSetting(models.Model):
    """What an administrator has set for a source on its page. The environment wins over it."""

    name = models.TextField(primary_key=True)
    key = EncryptedText(default="")
    allowance = models.TextField(default="", help_text="Written as HARVESTVIEW_SOURCE_<NAME>_RATE is.")
    changed_at = models.DateTimeField(auto_now=True)
    changed_by = models.TextField()

    def __str__(self) -> str:
        return self.name
