"""The form for a single run."""

from uuid import UUID

from django import forms
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from harvestview.lib.targets import InvalidTarget, normalise_target
from harvestview.lib.web.views import actor, refusal_as_form_errors, render_page, sentence
from runs.forms.confirmation import Confirmation, assumed
from runs.forms.options import OptionsForm
from runs.models import Run
from runs.operations import submit_run
from runs.queue.submission import whole_options
from runs.recipes.editor import RecipeEditor
from runs.recipes.secrets import SavedRecipes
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
def create_run(request: HttpRequest, run_id: UUID | None = None) -> HttpResponse:
    """With `run_id`, the form opens with what that run was asked."""
    data, initial, saved = request.POST or None, {"target": request.GET.get("target")}, SavedRecipes()
    if run_id:
        earlier = get_object_or_404(Run, id=run_id, origin=Run.Origin.LOCAL)
        options = whole_options(earlier)
        initial = RunForm.initial_options(options) | {"target": earlier.target}
        # A schedule's recipe may name targets that this run does not have.
        saved = SavedRecipes([recipe | {"targets": []} for recipe in options["pages"]], [earlier.target])
    form = RunForm(data, initial=initial | {"priority": "high"})
    editor, confirmation = RecipeEditor(data, saved), Confirmation(data)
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
            body["pages"] = editor.saved.unmasked([recipe.model_dump() for recipe in draft.pages], targets)
            authorized = RunRequest.model_validate(body | {"authorization": confirmation.authorization})
            return submit_run(authorized, actor(request))
    return None
