"""The alerts which say that HarvestView itself is unwell, or well again."""

from typing import Literal

from pydantic import BaseModel

from schedules.alerts.messages.kind import AlertKind, Line, Quote


class ToldFault(BaseModel):
    name: str
    reason: str
    remedy: str


class InstallationUnwell(AlertKind):
    type: Literal["installation-unwell"]
    faults: list[ToldFault]

    def title(self, quote: Quote) -> str:
        return "HarvestView itself needs attention"

    def lines(self, quote: Quote) -> list[Line]:
        return [Line(f"{quote(fault.reason)} {fault.remedy}") for fault in self.faults]

    def notes(self) -> list[str]:
        return ["Checks or alerts may be missing until this is mended. You will hear again when it is."]


class InstallationRecovered(AlertKind):
    type: Literal["installation-recovered"]

    def title(self, quote: Quote) -> str:
        return "HarvestView is well again"

    def lines(self, quote: Quote) -> list[Line]:
        return [Line("Every fault that was announced has ended.", items=0)]
