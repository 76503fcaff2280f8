from typing import Any

from django.core.management import CommandError, CommandParser

from harvestview.lib.cli import command
from harvestview.lib.errors import Invalid, NotFound
from harvestview.lib.messages import counted
from harvestview.lib.search import id_starts_with
from runs.inventory import export
from runs.inventory.checks import Severity
from runs.inventory.filters import ProblemFilter, every_problem
from runs.inventory.models import Problem
from runs.inventory.schemas import ProblemDetailReply, ProblemReply
from runs.triage import operations

_ID_HELP = "A problem's ID, or its first four or more characters."


class Command(command.CommandGroup):
    help = "Lists what needs fixing, the worst first. Its subcommands show, accept and reopen problems."
    example = "harvestview problems --target example.com\nharvestview problems --fail-on high"

    def add_arguments(self, parser: CommandParser) -> None:
        ProblemFilter.add_flags(parser, "target", "check", "severity", "state", "tag", "owner")
        about = ProblemFilter.model_fields["q"].description
        parser.add_argument("-q", "--search", dest="q", metavar="TEXT", help=about)
        parser.add_argument(
            "--fail-on", choices=Severity.labels, help="Exit with 1 if a problem of this severity or worse is open."
        )
        formats = parser.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="Print JSON instead of a table.")
        formats.add_argument("--csv", action="store_true", help="Print CSV.")
        parser.set_defaults(method=self.list_problems)
        super().add_arguments(parser)
        self._subparsers.required = False

    def add_subcommands(self) -> None:
        show = self.subcommand("show", self.show, "harvestview problems show 3f2a")
        show.add_argument("problem", help=_ID_HELP)
        self.add_json_argument(show)
        accept = self.subcommand("accept", self.accept, 'harvestview problems accept 3f2a --note "Office network"')
        accept.add_argument("problems", nargs="+", metavar="problem", help=_ID_HELP)
        accept.add_argument("--note", required=True, help="Why it needs no fixing.")
        accept.add_argument(
            "--until", metavar="TIME", help="When it is open again, such as 2030-01-31. UTC by default."
        )
        reopen = self.subcommand("reopen", self.reopen, "harvestview problems reopen 3f2a")
        reopen.add_argument("problems", nargs="+", metavar="problem", help=_ID_HELP)

    def list_problems(self, fail_on: str | None, **options: Any) -> None:
        wanted = ProblemFilter.model_validate(options)
        if options["json"] or options["csv"]:
            for piece in export.of_problems(wanted.problems(), "json" if options["json"] else "csv"):
                self.stdout.write(piece, ending="")
        else:
            rows = map(ProblemReply.of, wanted.problems().iterator())
            self.write_table(
                ["ID", "SEVERITY", "STATE", "CHECK", "SUBJECT", "EVIDENCE"],
                (
                    [row.problem_id.hex[:8], row.severity, row.state, row.check, row.subject, row.evidence]
                    for row in rows
                ),
            )
        if fail_on:
            # What is listed must not hide an open problem from the exit status.
            still_open = wanted.model_copy(update={"state": None, "severity": None}).problems()
            if count := still_open.filter(severity__lte=Severity[fail_on.upper()]).count():
                raise CommandError(f"Open at the severity {fail_on} or worse: {counted(count, 'problem')}.")

    def show(self, problem: str, json: bool, **_: Any) -> None:
        """Shows a problem with its remedy and its history."""
        reply = ProblemDetailReply.with_history(_named(problem))
        if json:
            self.write_json(reply)
            return
        self.write_fields(reply.model_dump(exclude={"history"}))
        self.stdout.write()
        self.write_table(["AT", "EVENT", "EVIDENCE"], [[row.at, row.kind, row.evidence] for row in reply.history])

    def accept(self, problems: list[str], note: str, until: str | None, **_: Any) -> None:
        """Accepts problems that need no fixing."""
        terms = operations.AcceptRequest.model_validate({"note": note, "until": until})
        operations.accept(chosen := list(set(map(_named, problems))), terms, self.actor)
        self.progress(f"Accepted: {counted(len(chosen), 'problem')}.")

    def reopen(self, problems: list[str], **_: Any) -> None:
        """Takes acceptances back."""
        operations.reopen(chosen := list(set(map(_named, problems))), self.actor)
        self.progress(f"Now open: {counted(len(chosen), 'problem')}.")


def _named(start: str) -> Problem:
    if len(start) < 4:
        raise Invalid(f"Give at least four characters of the problem's ID, not {start!r}.")
    found = list(every_problem().filter(id_starts_with(start))[:2])
    if not found:
        raise NotFound(f"No problem has an ID that starts with {start!r}.")
    if len(found) > 1:
        raise Invalid(f"Several problems have an ID that starts with {start!r}. Give more of it.")
    return found[0]
