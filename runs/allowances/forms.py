from dataclasses import replace

from django import forms
from django.conf import settings
from django.http import QueryDict

from runs.allowances.messages import allowance_in_words
from runs.engine.setting_values import setting_name
from runs.engine.sources import Source
from runs.models import SourceSetting
from runs.source_settings import engine_config


class SettingForm(forms.Form):
    """What the environment sets cannot be changed here, since that would have no effect."""

    key = forms.CharField(required=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))
    allowance = forms.CharField(required=False)

    def __init__(self, data: QueryDict | None, source: Source, stored: SourceSetting) -> None:
        super().__init__(data, initial={"allowance": stored.allowance})
        key, allowance, name = self.fields["key"], self.fields["allowance"], setting_name(source.name)
        key.disabled, allowance.disabled = name in settings.ENGINE.keys, name in settings.ENGINE.rates
        if not source.credentials:
            del self.fields["key"]
        elif key.disabled:
            key.help_text = f"The key comes from {source.setting('KEY')} or api-keys.yaml, which wins over this page."
        elif stored.key:
            key.help_text = "A key is saved. Leave this blank to keep it."
        else:
            need = "It works without one." if source.key_optional else f"Get one from {source.title}."
            key.help_text = f"No key is saved. {need} It is stored encrypted, and never shown again."
        if allowance.disabled:
            words = allowance_in_words(source.rate(settings.ENGINE))
            allowance.help_text = f"It comes from {source.setting('RATE')}, which wins over this page: {words}."
        else:
            default = source.rate(replace(engine_config(), rates={}))
            allowance.help_text = (
                "Write it like 5/minute, like 4/minute,500/day,15500/month, or as unlimited. "
                f"Leave it blank for the default: {allowance_in_words(default)}."
            )
