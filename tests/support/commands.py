"""Runs a command in this process, as the command line would: `harvestview("runs", "list").out`."""

import json
from typing import NamedTuple

import pytest
from django.core.management import get_commands, load_command_class


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def harvestview(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    # The test's databases are migrated, and its transactions must outlive the command.
    monkeypatch.setattr("harvestview.lib.cli.command.Command.migrates", False)
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)

    def harvestview(name, *arguments):
        status = 0
        try:
            load_command_class(get_commands()[name], name).run_from_argv(["harvestview", name, *map(str, arguments)])
        except SystemExit as exit:
            status = exit.code
        return Outcome(status, *capsys.readouterr())

    return harvestview


@pytest.fixture(autouse=True)
def _call_command_does_not_migrate(request, monkeypatch):
    """SQLite cannot make a table inside the transaction that wraps a test."""
    marker = request.node.get_closest_marker("django_db")
    if marker and not marker.kwargs.get("transaction"):
        monkeypatch.setattr("harvestview.lib.cli.command.Command.migrates", False)
