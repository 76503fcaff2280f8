"""What a source declares about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from harvestview.lib.targets import is_address
from runs.engine.config import Allowance, EngineConfig
from runs.engine.execution import Execution
from runs.engine.finding_types import BUILT_IN
from runs.engine.messages import EVERY_TYPE, Activity, Job, Provider, Rate
from runs.engine.setting_values import setting_name
from runs.engine.stop import Stop

TargetKind = Literal["domain", "ip"]


@dataclass(frozen=True, kw_only=True)
class Source:
    name: str
    # The provider, as a sentence would name it.
    title: str
    description: str
    # The provider's scheme and host, to which the client joins each path.
    url: str
    collect: Callable[[Execution], None]
    activity: Activity = "P0"
    target_kinds: tuple[TargetKind, ...] = ("domain",)
    result_types: tuple[str, ...] = ("hostname",)
    credentials: tuple[str, ...] = ()
    key_optional: bool = False
    # That of the provider's free plan. The default suits one that publishes no limit. Of several windows, the API
    # gives the first as `allowance`, so a new one goes last.
    allowance: Allowance = Rate(60, 60)  # noqa: RUF009 - a tuple, so safe to share
    # How many requests one whole answer usually takes.
    requests_per_answer: int = 1
    # How many times `HARVESTVIEW_REQUEST_SECONDS` one of its requests may take.
    patience: int = 1
    # A witness lists everything that it holds, so a name's absence from its answer means something.
    witness: bool = False
    # A sampler answers with a random part of what it holds.
    sampler: bool = False

    @property
    def capabilities(self) -> tuple[str, ...]:
        return tuple(
            sorted(each.selector for each in BUILT_IN.values() if each.selector and each.name in self.result_types)
        )

    @property
    def witness_of(self) -> tuple[str, ...]:
        return (EVERY_TYPE,) if self.witness else ()

    @property
    def how_to_make_ready(self) -> str:
        if not self.credentials:
            return "It needs no key."
        how = f"have an administrator enter it on the Sources page, or set {self.setting('KEY')} and restart"
        if self.key_optional:
            return f"It works without a key. To use one, {how}."
        return f"Get a key from {self.title}, and {how}."

    def setting(self, suffix: Literal["KEY", "URL", "RATE"]) -> str:
        """The name of one of its environment variables."""
        return f"HARVESTVIEW_SOURCE_{setting_name(self.name)}_{suffix}"

    def is_ready(self, config: EngineConfig) -> bool:
        return not self.credentials or self.key_optional or setting_name(self.name) in config.keys

    def rate(self, config: EngineConfig) -> Allowance:
        return config.rates.get(setting_name(self.name), self.allowance)

    def base_url(self, config: EngineConfig) -> str:
        return config.urls.get(setting_name(self.name), self.url)

    def provider(self, config: EngineConfig) -> Provider:
        key = config.keys.get(setting_name(self.name))
        return Provider(self.name, self.title, self.base_url(config), self.rate(config), key, self.patience)

    def check_can_run(self, job: Job) -> None:
        """Raises the `Stop` that skips it, if it cannot take this job."""
        kind = "ip" if is_address(job.target) else "domain"
        if kind not in self.target_kinds:
            kinds = "IP addresses" if kind == "ip" else "domains"
            raise Stop("unsupported-target", f"{self.title} cannot be asked about {kinds}.")
        if not self.is_ready(job.config):
            raise Stop("missing-credentials", f"No key is set. {self.how_to_make_ready}")
