from django.urls import URLPattern, path, re_path

from runs.inventory.views import assets, changes, compare, target


def patterns(series_names: changes.SeriesNames) -> tuple[list[URLPattern], str]:
    """For `include`. Only the project knows what a series is called."""
    return [
        path("changes/", changes.change_feed, {"series_names": series_names}, name="changes"),
        path("assets/", assets.asset_list, name="assets"),
        re_path(r"^assets\.(?P<extension>csv|json)$", assets.download_assets, name="download"),
        path("assets/timeline/", assets.asset_detail, name="asset"),
        path("targets/<path:target>/", target.target_detail, name="target"),
        path("compare/", compare.compare_runs, name="compare"),
    ], "inventory"
