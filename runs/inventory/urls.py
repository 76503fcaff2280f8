from django.urls import URLPattern, path, re_path

from runs.inventory.views import assets, changes, compare, problems, target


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
        path("assets/", assets.asset_list, name="assets"),
        re_path(r"^assets\.(?P<extension>csv|json)$", assets.download_assets, name="download"),
        path("assets/timeline/", assets.asset_detail, name="asset"),
        path("targets/<path:target>/", target.target_detail, name="target"),
        path("compare/", compare.compare_runs, name="compare"),
    ], "inventory"
