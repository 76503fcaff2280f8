from runs.models.evidence import (
    Checkpoint,
    Execution,
    Finding,
    PageSnapshot,
    RecipeFailure,
    RegistryAnswer,
    Resolution,
    Screenshot,
)
from runs.models.grant import Grant
from runs.models.heartbeat import Heartbeat
from runs.models.run import EvidenceStatus, Priority, Run, RunEvent, RunTemplate, Status
from runs.models.source_setting import SourceSetting
from runs.models.storage import PlainFinding, PlainResolution

__all__ = [
    "Checkpoint",
    "EvidenceStatus",
    "Execution",
    "Finding",
    "Grant",
    "Heartbeat",
    "PageSnapshot",
    "PlainFinding",
    "PlainResolution",
    "Priority",
    "RecipeFailure",
    "RegistryAnswer",
    "Resolution",
    "Run",
    "RunEvent",
    "RunTemplate",
    "Screenshot",
    "SourceSetting",
    "Status",
]
