"""Released names, which now live in `harvestview.lib.web.views`."""

from harvestview.lib.web.views import (
    Page,
    actor,
    add_errors,
    ask_to_confirm,
    fragment_target,
    is_confirmed,
    paginate,
    refusal_as_form_errors,
    refusal_as_message,
    render_page,
    sentence,
)

__all__ = [
    "Page",
    "actor",
    "add_errors",
    "ask_to_confirm",
    "fragment_target",
    "is_confirmed",
    "paginate",
    "refusal_as_form_errors",
    "refusal_as_message",
    "render_page",
    "sentence",
]
