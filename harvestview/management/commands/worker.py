from typing import Any

from harvestview.cluster import machine
from harvestview.lib.cli import command


class Command(command.Command):
    help = "Runs the scheduler and worker without the web server. Further machines of an installation run this."
    example = "HARVESTVIEW_SCHEDULER=disabled harvestview worker"
    migrates = False  # `machine.run` does

    def run(self, **options: Any) -> None:
        machine.run(web=None, on_ready=self._announce)

    def _announce(self) -> None:
        self.stdout.write("The HarvestView worker is running (Ctrl-C stops it)")
        self.stdout.flush()
