from django.urls import URLPattern, path, re_path

from runs.inventory.views import assets, changes, compare, mutes, problems, reviews, target


def patterns(series_names: changes.SeriesNames) -> tuple[list[URLPattern], str]:
    """For `include`. Only the project knows what a series is called."""
    return [
        path("problems/", problems.problem_list, name="problems"),
        re_path(r"^problems\.(?P<extension>csv|json)$", problems.download_problems, name="download-problems"),
        path("problems/accept/", problems.accept, name="accept-problems"),
        path("problems/reopen/", problems.reopen, name="reopen-problems"),
        path("problems/<uuid:problem_id>/", problems.problem_detail, name="problem"),
        path("problems/<uuid:problem_id>/accept/", problems.accept, name="accept-problem"),
        path("problems/<uuid:problem_id>/reopen/", problems.reopen, name="reopen-problem"),
        path("changes/", changes.change_feed, {"series_names": series_names}, name="changes"),
        re_path(r"^changes\.(?P<extension>csv|json)$", changes.download_changes, name="download-changes"),
        path("mutes/", mutes.mute_list, name="mutes"),
        re_path(r"^mutes\.(?P<extension>csv|json)$", mutes.download_mutes, name="download-mutes"),
        path("mutes/new/", mutes.add_mute, name="add-mute"),
        path("mutes/<int:mute_id>/remove/", mutes.remove_mute, name="remove-mute"),
        path("review/", reviews.inbox, name="inbox"),
        path("review/many/", reviews.review_many, name="review-many"),
        path("review/one/", reviews.review_one, name="review-one"),
        path("assets/", assets.asset_list, name="assets"),
        re_path(r"^assets\.(?P<extension>csv|json)$", assets.download_assets, name="download"),
        path("assets/timeline/", assets.asset_detail, name="asset"),
        path("targets/<path:target>/", target.target_detail, name="target"),
        path("compare/", compare.compare_runs, name="compare"),
    ], "inventory"
