from django import forms
from django.http import HttpRequest, HttpResponse

from harvestview.lib.web.views import render_page, shows
from runs.allowances.source_health import SourceHealth, health_of_sources
from runs.engine.sources import SELECTORS

_WORST_FIRST = ("failing", "throttled", "used-up", "ready")


class SourceFilters(forms.Form):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    gives = forms.ChoiceField(
        required=False,
        choices=[("", "Anything"), *((name, name) for name in SELECTORS if name not in ("all", "people"))],
    )

    def apply(self, rows: list[SourceHealth]) -> list[SourceHealth]:
        self.is_valid()
        words, gives = self.cleaned_data.get("q", "").lower(), self.cleaned_data.get("gives")
        return [
            row
            for row in rows
            if words in f"{row.source.name} {row.source.title} {row.source.description}".lower()
            and (not gives or gives in row.source.capabilities)
        ]


@shows("runs.view_run")
def source_list(request: HttpRequest) -> HttpResponse:
    filters = SourceFilters(request.GET)
    rows = filters.apply(health_of_sources())
    ready = [row for row in rows if row.is_ready]
    context = {
        "filters": filters,
        "ready": sorted(ready, key=lambda row: (_WORST_FIRST.index(row.state), not row.recent_executions)),
        "keyless": [row for row in rows if not row.is_ready],
    }
    return render_page(request, "allowances/list.html", context, fragment="allowances/_list.html")
