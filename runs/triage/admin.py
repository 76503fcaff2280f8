from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from harvestview.lib.web.admin import ReadOnlyAdmin
from runs.triage import mutes
from runs.triage.models import Acceptance, Mute, Profile, Review, Tag


@admin.register(Acceptance)
class AcceptanceAdmin(ReadOnlyAdmin[Acceptance]):
    """It lists those that have lapsed too. Problems are accepted and reopened in their own list."""

    list_display = fields = ("subject", "check_name", "target", "accepted_by", "accepted_at", "until", "note")
    list_filter = ["check_name"]
    search_fields = ["target", "subject", "accepted_by", "note"]
    ordering = ["-accepted_at"]


@admin.register(Profile)
class ProfileAdmin(ReadOnlyAdmin[Profile]):
    list_display = fields = ("target", "owner", "archived", "note")
    list_filter = ["archived"]
    search_fields = ["target", "owner", "note"]
    ordering = ["target"]
    add_page = "estate:import"

    def view_on_site(self, profile: Profile) -> str:
        return reverse("inventory:target", args=[profile.target])


@admin.register(Tag)
class TagAdmin(ReadOnlyAdmin[Tag]):
    list_display = fields = search_fields = ordering = ("name", "target")
    list_filter = ["name"]


@admin.register(Mute)
class MuteAdmin(ReadOnlyAdmin[Mute]):
    list_display = fields = ("pattern", "target", "until", "created_by", "created_at", "note")
    list_filter = ["created_by"]
    search_fields = ["pattern", "target", "note"]
    ordering = ["-id"]
    add_page = "inventory:add-mute"
    actions = ["remove"]

    @admin.action(description="Remove", permissions=["operate"])
    def remove(self, request: HttpRequest, selected: QuerySet[Mute]) -> None:
        self.perform(request, selected, lambda mute, actor: mutes.remove(mute.id, actor), "Removed")


@admin.register(Review)
class ReviewAdmin(ReadOnlyAdmin[Review]):
    """It lists the earlier verdicts too."""

    list_display = fields = ("value", "type", "target", "verdict", "reviewed_by", "reviewed_at", "note")
    list_filter = ["verdict"]
    search_fields = ["target", "value", "reviewed_by", "note"]
    ordering = ["-id"]
