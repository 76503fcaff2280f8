from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters

from harvestview.lib.web.views import (
    actor,
    acts,
    ask_to_confirm,
    is_confirmed,
    refusal_as_form_errors,
    refusal_as_message,
    render_page,
    shows,
)
from runs.allowances import operations
from runs.allowances.forms import SettingForm
from runs.allowances.source_health import SourceHealth, health_of_sources
from runs.engine.actions import own_providers
from runs.engine.sources import SELECTORS, Source, find
from runs.models import SourceSetting

_CHANGE = "runs.change_sourcesetting"
_WORST_FIRST = ("failing", "throttled", "used-up", "ready")


class SourceFilters(forms.Form):
    q = forms.CharField(label="Search", required=False, widget=forms.SearchInput)
    gives = forms.ChoiceField(
        label="Finds",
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
        "of_actions": own_providers().values(),
        "keyless": [row for row in rows if not row.is_ready],
    }
    return render_page(request, "allowances/list.html", context, fragment="allowances/_list.html")


@sensitive_post_parameters("key")
@permission_required(_CHANGE, raise_exception=True)
def source_setting(request: HttpRequest, name: str) -> HttpResponse:
    source = _source(name)
    stored = SourceSetting.objects.filter(name=source.name).first() or SourceSetting()
    form = SettingForm(request.POST if request.method == "POST" else None, source, stored)
    if form.is_valid():
        with refusal_as_form_errors(form):
            operations.save_setting(source, operations.SettingRequest(**form.cleaned_data), actor(request))
            messages.success(request, "Saved. Every run that starts from now on uses it.")
            if "test" in request.POST:
                _test(request, source)
            return redirect("sources:setting", source.name)
    context = {"source": source, "form": form, "has_key": bool(stored.key)}
    return render(request, "allowances/setting.html", context)


@acts(_CHANGE)
def remove_key(request: HttpRequest, name: str) -> HttpResponse:
    source = _source(name)
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Remove the saved key for {source.title}?",
            consequence="It cannot be shown or brought back. Runs skip a source that needs a key and has none.",
            button="Remove",
            back=reverse("sources:setting", args=[source.name]),
            danger=True,
        )
    with refusal_as_message(request):
        operations.remove_key(source, actor(request))
        messages.success(request, f"The saved key for {source.title} is removed.")
    return redirect("sources:setting", source.name)


def _test(request: HttpRequest, source: Source) -> None:
    verdict = operations.try_source(source, actor(request))
    if verdict.outcome == "ok":
        messages.success(request, f"{source.title} answered the test.")
    elif verdict.outcome == "failed":
        messages.error(request, f"The test failed. {verdict.detail}")
    else:
        messages.warning(request, f"It was not tested. {verdict.detail}")


def _source(name: str) -> Source:
    if (source := find(name) or own_providers().get(name)) is None:
        raise Http404("There is no such source.")
    return source
