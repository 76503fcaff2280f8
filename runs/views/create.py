"""The form for a single run."""

from django import forms
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from harvestview.lib.targets import InvalidTarget, normalise_target
from harvestview.lib.web.views import actor, refusal_as_form_errors, render_page, sentence
from runs.forms.confirmation import Confirmation, assumed
from runs.forms.options import OptionsForm
from runs.models import Run
from runs.operations import submit_run
from runs.recipes.editor import RecipeEditor
from runs.request import RunRequest


class RunForm(OptionsForm):
    target = forms.CharField(
        required=False,
        help_text="A domain or an IP address that you are authorized to watch, or an AS number for RouteViews.",
        widget=forms.TextInput({"placeholder": "example.com", "spellcheck": "false", "autocapitalize": "off"}),
    )
    field_order = ["target"]

    def clean_target(self) -> str:
        text: str = self.cleaned_data["target"]
        try:
            return text and normalise_target(text)
        except InvalidTarget as error:
            raise forms.ValidationError(sentence(f"This is not a target: {error}")) from None

    def targets(self) -> list[str]:
        return [] if "target" in self.errors or not self.cleaned_data["target"] else [self.cleaned_data["target"]]


@permission_required("runs.add_run", raise_exception=True)
def create_run(request: HttpRequest) -> HttpResponse:
    data = request.POST or None
    form = RunForm(data, initial={"target": request.GET.get("target"), "priority": "high"})
    editor, confirmation = RecipeEditor(data), Confirmation(data)
    if "recipe" in request.POST:
        editor.act(request, form.targets)
    elif data and "preset" not in data and (run := _submit(request, form, editor, confirmation)):
        return redirect("runs:detail", run.id)
    context = {"form": form, "editor": editor, "confirmation": confirmation}
    return render_page(request, "runs/create.html", context, fragment="recipes/_editor.html")


def _submit(request: HttpRequest, form: RunForm, editor: RecipeEditor, confirmation: Confirmation) -> Run | None:
    targets = form.targets()
    with refusal_as_form_errors(form):
        body = form.options(editor, targets) | ({"target": targets[0]} if targets else {})
        draft = RunRequest.model_validate(body | {"authorization": assumed(targets)})
        if not form.errors and confirmation.obtain(max(draft.activities), targets):
            authorized = RunRequest.model_validate(body | {"authorization": confirmation.authorization})
            return submit_run(authorized, actor(request))
    return None
