from django.contrib import admin

from harvestview.lib.web.admin import ReadOnlyAdmin
from runs.triage.models import Acceptance


@admin.register(Acceptance)
class AcceptanceAdmin(ReadOnlyAdmin[Acceptance]):
    """It lists those that have lapsed too. Problems are accepted and reopened in their own list."""

    list_display = fields = ("subject", "check_name", "target", "accepted_by", "accepted_at", "until", "note")
    list_filter = ["check_name"]
    search_fields = ["target", "subject", "accepted_by", "note"]
    ordering = ["-accepted_at"]
