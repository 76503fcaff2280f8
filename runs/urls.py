from django.urls import path

from runs.recipes import trial
from runs.views import buttons, create, detail, listing, stored

app_name = "runs"
urlpatterns = [
    path("", listing.run_list, name="list"),
    path("new/", create.create_run, name="create"),
    path("<uuid:run_id>/", detail.run_detail, {"tab": "findings"}, name="detail"),
    *(path(f"<uuid:run_id>/{tab}/", detail.run_detail, {"tab": tab}, name=tab) for tab in detail.FURTHER_TABS),
    path("<uuid:run_id>/copy/", create.create_run, name="copy"),
    path("<uuid:run_id>/cancel/", buttons.cancel, name="cancel"),
    path("<uuid:run_id>/retry/", buttons.retry, name="retry"),
    path("<uuid:run_id>/trial/", trial.trial_result, name="trial"),
    path("<uuid:run_id>/screenshots/<int:screenshot_id>.png", stored.screenshot, name="screenshot"),
    path("snapshots/<int:snapshot_id>/", stored.snapshot, name="snapshot"),
    path("snapshots/<int:snapshot_id>.txt", stored.snapshot_text, name="snapshot-text"),
]
