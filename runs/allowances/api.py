from typing import Self

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from harvestview.lib.web.api import Reply, Time, needs
from runs.allowances.source_health import SourceHealth, State, health_of_sources
from runs.engine import actions
from runs.engine.messages import Activity

router = Router(tags=["sources"])


class AllowanceReply(Reply):
    requests: int
    seconds: float
    left: int = Field(description="How many requests this window and the longer ones still allow.")
    share: float = Field(description="How much of it is in use: below 1 while the source is slowed down.")


class WindowReply(Reply):
    requests: int
    seconds: float
    left: int


class SourceReply(Reply):
    name: str
    activity: Activity
    credentials: list[str] = Field(description="What it cannot work without.")
    ready: bool
    capabilities: list[str] = Field(description="The selectors that pick it.")
    title: str
    description: str
    result_types: list[str]
    target_kinds: list[str]
    witness: bool
    how_to_make_ready: str
    state: State
    allowance: AllowanceReply | None = Field(description="One of its `windows`. Null is unlimited.")
    windows: list[WindowReply] = Field(description="Every window of the allowance, the shortest first.")
    next_try_at: Time | None
    follow_ups: int = Field(description="Runs that are held for its allowance.")
    recent_executions: int
    success_rate: float | None = Field(description="From 0 to 1, over the recent executions.")
    latency_ms: float | None = Field(description="The median of its recent answers.")
    last_error: str | None
    last_error_at: Time | None

    @classmethod
    def of(cls, health: SourceHealth) -> Self:
        source, main = health.source, health.main
        declared = ("name", "activity", "capabilities", "title", "description", "result_types", "target_kinds")
        return cls.from_row(
            health,
            credentials=[] if source.key_optional else source.credentials,
            ready=health.is_ready,
            allowance=main and main.rate._asdict() | {"left": main.left, "share": round(health.share, 2)},
            windows=[each.rate._asdict() | {"left": each.left} for each in health.windows],
            **{name: getattr(source, name) for name in (*declared, "witness", "how_to_make_ready")},
        )


class ActionReply(Reply):
    name: str
    activity: Activity


class SourcesReply(Reply):
    sources: list[SourceReply]
    actions: list[ActionReply]


@router.get("/sources", auth=needs("runs.view_run"), response=SourcesReply)
def list_sources(request: HttpRequest) -> SourcesReply:
    return SourcesReply(
        sources=[SourceReply.of(health) for health in health_of_sources()],
        actions=[ActionReply.model_validate(action) for _, action in sorted(actions.registry().items())],
    )
