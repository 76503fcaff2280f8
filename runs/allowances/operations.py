"""What an administrator can do to a source's key and allowance."""

from typing import Annotated

from django.db import transaction
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from harvestview.lib import audit
from runs.allowances.check import Verdict, check
from runs.allowances.models import Provider
from runs.engine.config import parse_allowance
from runs.engine.sources import Source
from runs.models import SourceSetting


def _checked_key(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise ValueError("The key holds a line break or a character outside ASCII. Copy it in again")
    return key


def _checked_allowance(text: str) -> str:
    if text:
        parse_allowance(text)
    return "".join(text.lower().split())


class SettingRequest(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, hide_input_in_errors=True)

    # A blank key keeps the stored one, and a blank allowance is the default.
    key: Annotated[str, Field(max_length=4096, repr=False), AfterValidator(_checked_key)] = ""
    allowance: Annotated[str, Field(max_length=200), AfterValidator(_checked_allowance)] = ""


def save_setting(source: Source, request: SettingRequest, actor: audit.Actor) -> None:
    if request.key and _store(source, actor, "key", request.key):
        _report(actor, "set", "provider key", source)
    if _store(source, actor, "allowance", request.allowance):
        _report(actor, "set" if request.allowance else "removed", "allowance", source, request.allowance)


def remove_key(source: Source, actor: audit.Actor) -> None:
    if _store(source, actor, "key", ""):
        _report(actor, "removed", "provider key", source)


def try_source(source: Source, actor: audit.Actor) -> Verdict:
    verdict = check(source)
    _report(actor, "tested", "source", source, verdict.stop_reason or verdict.outcome)
    return verdict


def _store(source: Source, actor: audit.Actor, field: str, value: str) -> bool:
    """Says whether that changed anything."""
    with transaction.atomic(using="runs"):
        setting, _ = SourceSetting.objects.select_for_update().get_or_create(name=source.name)
        if is_changed := getattr(setting, field) != value:
            setattr(setting, field, value)
            setting.changed_by = actor.name
            setting.save()
            # A pause that the old key earned does not hold for the new one.
            Provider.objects.filter(name=source.name).update(settings_digest="")
        if not (setting.key or setting.allowance):
            setting.delete()
    return bool(is_changed)


def _report(actor: audit.Actor, action: str, kind: str, source: Source, detail: str = "") -> None:
    audit.report(actor, action, kind=kind, identifier=source.name, name=source.name, detail=detail)
