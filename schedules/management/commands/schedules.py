import json as json_format
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import yaml
from django.core.management import CommandError

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import read_file, row_count, write_file
from harvestview.lib.errors import NotFound
from harvestview.lib.messages import listed
from harvestview.lib.search import stored_spelling
from runs import authorization
from runs.management import arguments
from runs.queue.health import health
from runs.request import RunOptions
from runs.triage import profiles
from schedules import operations
from schedules.api.schemas import BatchReply, DispatchReply, OccurrenceReply, ScheduleReply
from schedules.files import definitions
from schedules.management.arguments import FILE_MIB, add_definition_arguments, schedule_request
from schedules.management.naming import find_schedule
from schedules.models import Schedule
from schedules.reports import history

_DONE = {"create": "created", "replace": "replaced", "pause": "paused", "resume": "resumed", "unchanged": "unchanged"}
_MOST_PROBLEMS = 50


class Command(command.CommandGroup):
    help = "Manages schedules, one at a time or from a file.\n\nName a schedule by its name or by the start of its ID."
    example = (
        "harvestview schedules create --name Weekly --targets example.com -s crtsh --frequency weekly\n"
        "harvestview schedules export > schedules.yaml\n"
        "harvestview schedules apply schedules.yaml --dry-run"
    )

    def add_subcommands(self) -> None:
        self._add("list", self.list_schedules, "--json", named=False)
        self._add("show", self.show, "Weekly")
        creating = "--name Weekly --targets-file domains.csv -s crtsh --frequency weekly --start-at 2030-01-07T09:00"
        add_definition_arguments(self._add("create", self.create, creating, named=False))
        add_definition_arguments(self._add("replace", self.replace, "Weekly --weekdays mon,thu"))
        self._add("pause", self.pause, "Weekly")
        self._add("resume", self.resume, "Weekly")
        self._add("run-now", self.run_now, "Weekly")
        parser = self._add("withdraw", self.withdraw, "Weekly --target example.com", json=False)
        parser.add_argument("--target", type=stored_spelling, help="Only this target's.")
        parser = self._add("delete", self.delete, "Weekly --yes", json=False)
        parser.add_argument("-y", "--yes", action="store_true", help="Do not ask, even at a terminal.")

        parser = self._add("history", self.history, "Weekly --dispatches")
        parser.add_argument("--dispatches", action="store_true", help="A row for each target instead.")
        parser.add_argument("--limit", type=row_count, default=100, metavar="N", help="Default 100.")

        parser = self._add("export", self.export, "> schedules.yaml", named=False, json=False)
        parser.add_argument("schedules", nargs="*", metavar="SCHEDULE", help="Default: all.")
        parser.add_argument("--format", choices=["yaml", "json"], help="Default: yaml, unless FILE ends in .json.")
        parser.add_argument("--json", dest="format", action="store_const", const="json", help="As --format json.")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="Default: standard output.")

        parser = self._add("apply", self.apply, "schedules.yaml --dry-run", named=False)
        parser.add_argument("file", metavar="FILE", help="YAML or JSON. - is standard input.")
        parser.add_argument("--dry-run", action="store_true", help="Only say what would change.")
        parser.add_argument(
            "--drop-unsupported", action="store_true", help="Do without the sources that are left out on purpose."
        )
        arguments.add_authorization_arguments(parser)

    def _add(
        self, name: str, method: Callable[..., None], example: str, *, named: bool = True, json: bool = True
    ) -> ArgumentParser:
        parser = self.subcommand(name, method, f"harvestview schedules {name} {example}")
        if named:
            parser.add_argument("schedule", metavar="SCHEDULE", help="Its name, or the start of its ID.")
        if json:
            self.add_json_argument(parser)
        return parser

    def list_schedules(self, *, json: bool, **_: Any) -> None:
        """Lists the schedules, newest first."""
        schedules = Schedule.objects.select_related("revision").order_by("-created_at", "-id")
        if json:
            self.write_json(ScheduleReply.of_each(list(schedules)))
            return
        rows = (
            [s.series[:8], s.name, _state(s), s.revision.target_count, s.revision.recurrence.describe(), s.next_run_at]
            for s in schedules.defer("revision__run", "revision__targets")
        )
        self.write_table(["ID", "NAME", "STATE", "TARGETS", "TIMING", "NEXT"], rows)

    def show(self, *, schedule: str, json: bool, **_: Any) -> None:
        """Shows one schedule."""
        found = find_schedule(schedule)
        reply = ScheduleReply.of_each([found])[0]
        if json:
            self.write_json(reply)
            return
        grant = reply.authorization
        self.write_fields(
            {
                "ID": found.id,
                "Name": found.name,
                "State": _state(found),
                "Revision": f"{reply.revision}, by {found.revision.created_by}",
                "Timing": found.revision.recurrence.describe(),
                "Overlap policy": reply.overlap_policy,
                "Targets": listed(reply.targets),
                "Sources": ", ".join(reply.run["sources"]),
                "Actions": ", ".join(RunOptions.model_construct(**found.revision.run).actions),
                "Recipes": listed([recipe["name"] for recipe in reply.run["pages"]]),
                "Authorized": grant and f"{grant.activity} on {listed(grant.targets)}",
                "Authorized until": grant and grant.expires_at,
                "Upcoming": ", ".join(map(command.printable, reply.upcoming_occurrences)),
                "Last due": found.last_run_at,
                "Last error": found.last_error,
            }
        )

    def create(self, **options: Any) -> None:
        """Creates a schedule from options, from a file, or from both."""
        request, described = schedule_request(options, {})
        created = operations.create_schedule(request, self.actor)
        profiles.describe(described, self.actor)
        self._report("Created", created, options)

    def replace(self, **options: Any) -> None:
        """Gives a schedule a new revision. Without a file, what the options do not name stays as it is."""
        found = find_schedule(options["schedule"])
        changes = operations.changes_since_revision(found)
        request, described = schedule_request(options, definitions.export([found])[0])
        replaced = operations.replace_schedule(
            found.id, request, self.actor, expected_revision=found.revision.number, expected_changes=changes
        )
        profiles.describe(described, self.actor)
        self._report("Replaced", replaced, options)

    def pause(self, **options: Any) -> None:
        """Stops a schedule from coming due. Its runs go on."""
        self._report("Paused", operations.pause_schedule(find_schedule(options["schedule"]).id, self.actor), options)

    def resume(self, **options: Any) -> None:
        """Lets a schedule come due again, from its next time."""
        self._report("Resumed", operations.resume_schedule(find_schedule(options["schedule"]).id, self.actor), options)

    def _report(self, done: str, schedule: Schedule, options: Mapping[str, Any]) -> None:
        if options["json"]:
            self.write_json(ScheduleReply.of_each([schedule])[0])
        else:
            due = f" Next due {command.printable(schedule.next_run_at)}." if schedule.next_run_at else ""
            self.stdout.write(command.printable(f"{done} {schedule.name} ({schedule.id}).{due}"))
        if done in ("Created", "Replaced") and operations.has_namesake(schedule.name, schedule.id):
            self.progress(f"Another schedule is also named {schedule.name}, so commands will need its ID.")
        if schedule.next_run_at and not health().scheduler_available:
            self.progress("No scheduler is running, so nothing is dispatched until `harvestview serve` is.")

    def run_now(self, *, schedule: str, json: bool, **_: Any) -> None:
        """Queues a run for every target, paused or not. It needs a worker."""
        batch = BatchReply.of(operations.run_now(find_schedule(schedule).id, self.actor))
        if json:
            self.write_json(batch)
        else:
            self.stdout.write(f"Runs queued: {len(batch.run_ids):,}, as occurrence {batch.occurrence_id}.")
        if batch.errors:
            raise CommandError(command.printable(" ".join(batch.errors)))

    def withdraw(self, *, schedule: str, target: str | None, **_: Any) -> None:
        """Withdraws the authorization for P1 or P2 work. Runs that have not started then fail."""
        grants = authorization.current_grants(find_schedule(schedule).series)
        count = authorization.withdraw(grants if target is None else grants.filter(target=target), self.actor)
        if not count:
            raise NotFound("There is no such authorization to withdraw.")
        self.stdout.write(f"Targets no longer authorized: {count:,}.")

    def delete(self, *, schedule: str, yes: bool, **_: Any) -> None:
        """Deletes a schedule and its history. Its runs and their evidence stay."""
        found = find_schedule(schedule)
        name = command.printable(f"{found.name} ({found.id})")
        if not yes and sys.stdin.isatty():
            self.progress(f"Delete {name} and its history? [y/N]")
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise CommandError("Nothing was deleted.")
        operations.delete_schedule(found.id, self.actor)
        self.stdout.write(f"Deleted {name}.")

    def history(self, *, schedule: str, dispatches: bool, limit: int, json: bool, **_: Any) -> None:
        """Lists a schedule's occurrences, newest first, and what came of each."""
        found = find_schedule(schedule)
        if dispatches:
            stored = DispatchReply.rows(history.dispatches(found.id))
            items: list[Any] = [DispatchReply.of(found.id, row) for row in stored[:limit]]
            headings = ["DUE", "TARGET", "RUN", "STATE", "EVIDENCE", "ERROR"]
            rows = ([d.scheduled_for, d.target, str(d.run_id)[:8], d.state, d.evidence_status, d.error] for d in items)
        else:
            items = OccurrenceReply.of_each(list(found.occurrences.order_by("-scheduled_for")[:limit]))
            headings = ["DUE", "TRIGGER", "OUTCOME", "DISPATCHES", "EVIDENCE", "MISSED", "REASON"]
            tallies = ((o, _tally(o.state_counts), _tally(o.evidence_counts)) for o in items)
            rows = ([o.scheduled_for, o.trigger, o.outcome, *counts, o.missed, o.reason] for o, *counts in tallies)
        if json:
            self.write_json(items)
        else:
            self.write_table(headings, rows)

    def export(self, *, schedules: list[str], format: str | None, output: Path | None, **_: Any) -> None:
        """Writes schedules in the form that `apply` takes. Recipe headers are masked."""
        everything = Schedule.objects.select_related("revision").order_by("created_at", "id")
        exported = definitions.export(list(dict.fromkeys(map(find_schedule, schedules))) or list(everything))
        if format == "json" or (not format and output and output.suffix.lower() == ".json"):
            text = json_format.dumps(exported, indent=2) + "\n"
        else:
            text = yaml.safe_dump(exported, sort_keys=False, allow_unicode=True)
        write_file(output, [text.encode()])
        if len(text.encode()) > FILE_MIB * 2**20:
            self.progress(f"`apply` takes at most {FILE_MIB} MiB at a time. Export fewer schedules, by naming them.")

    def apply(self, *, file: str, dry_run: bool, json: bool, **options: Any) -> None:
        """Creates and replaces schedules so that they match a file.

        It takes what `export` writes, or a reply of GET /schedules. Nothing changes unless every schedule is valid.
        Schedules that the file leaves out stay as they are.
        """
        wanted = definitions.read_definitions(read_file(file, most_mib=FILE_MIB), file)
        dropped = [definitions.drop_unsupported(each) if options["drop_unsupported"] else {} for each in wanted]
        for number, (definition, reasons) in enumerate(zip(wanted, dropped, strict=True), 1):
            for name, reason in reasons.items():
                self.progress(f"{definitions.label(number, definition)}: Dropping {name}. {reason}.")
        steps, problems = definitions.plan(wanted, arguments.authorization_terms(options))
        if problems:
            for problem in problems[:_MOST_PROBLEMS]:
                self.progress(problem)
            raise CommandError(f"Nothing was changed. Schedules with a problem: {len(problems):,} of {len(wanted):,}.")
        for step in steps:
            if not dry_run:
                step.perform(self.actor)
            if step.request and not json:
                detail = f" ({detail})" if (detail := step.note or ", ".join(step.differences)) else ""
                verb = f"Would {step.verb}" if dry_run else _DONE[step.verb].capitalize()
                self.stdout.write(command.printable(f"{verb} {step.name}{detail}"))
        if json:
            rows = [{"name": s.name, "action": s.verb, "differences": s.differences} for s in steps]
            if options["drop_unsupported"]:
                rows = [row | {"dropped": list(names)} for row, names in zip(rows, dropped, strict=True)]
            self.write_json(rows)
        else:
            summary = _tally(Counter(_DONE[step.verb] for step in steps)) or "No schedules"
            self.stdout.write(
                f"Dry run, so nothing was changed. It would give: {summary}." if dry_run else f"{summary}."
            )


def _state(schedule: Schedule) -> str:
    return "paused" if not schedule.enabled else "active" if schedule.next_run_at else "finished"


def _tally(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
