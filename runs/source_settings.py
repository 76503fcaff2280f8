"""The engine's settings as they stand now, on every machine."""

from dataclasses import replace

from django.conf import settings

from runs.engine.config import EngineConfig, parse_allowance
from runs.engine.setting_values import setting_name
from runs.models import SourceSetting


def engine_config() -> EngineConfig:
    """This machine's own, with the keys and allowances from the Sources page where it has none. One query."""
    own: EngineConfig = settings.ENGINE
    stored = {setting_name(row.name): row for row in SourceSetting.objects.all()}
    keys = {name: row.key for name, row in stored.items() if row.key}
    rates = {name: parse_allowance(row.allowance) for name, row in stored.items() if row.allowance}
    return replace(own, keys={**keys, **own.keys}, rates={**rates, **own.rates})
