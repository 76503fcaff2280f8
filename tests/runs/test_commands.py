import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from runs.models import Finding, Run
from tests.support.installation import wait_for
from tests.support.providers import Answer
from tests.support.work import finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")


def test_harvest_executes_its_own_run_and_no_other(harvestview, providers):
    providers.hosts("crtsh", "example.com", ["www.example.com"])
    providers.script("rapiddns", Answer(403))
    other = queued_run("other.example")
    status, out, err = harvestview("harvest", "Example.com", "-s", "crtsh,rapiddns")
    assert (status, out.splitlines()[1:]) == (0, ["hostname  www.example.com  crtsh"])
    assert "rapiddns: failed (access-denied)" in err
    assert "The evidence is partial." in err
    assert Run.objects.get(id=other.id).status == "queued"


@pytest.mark.parametrize(("flags", "limit"), [((), 500), (("--limit", "7"), 7), (("--limit", "None"), None)])
def test_harvest_takes_a_limit_or_none(harvestview, flags, limit):
    harvestview("harvest", "example.com", "-s", "crtsh", *flags)
    assert Run.objects.get().template.options["limit"] == limit


@pytest.mark.parametrize("source", ["crtsh", "virustotal"])
def test_harvest_fails_when_nothing_answers(harvestview, providers, source):
    providers.script("crtsh", Answer(403))
    status, out, err = harvestview("harvest", "example.com", "-s", source)
    assert (status, out, err.splitlines()[-1]) == (1, "", "CommandError: No source or action gave an answer.")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("example.com", "at least one source"),
        ("co.uk -s crtsh", "public suffix"),
        ("example.com -s nope", "Unknown source 'nope'"),
        ("example.com -s crtsh --limit 0", "limit: "),
        ("example.com --dns-resolve", "--authorize P1"),
        ("example.com --pages recipe.json --authorize P1", "P2 work needs"),
        ("example.com --pages missing.json", "No such file"),
        ("example.com -s crtsh --authorization-note x", "needs --authorize"),
        ("example.com --dns-brute --authorize P1 --authorization-expires 2020-01-01T00:00Z", "has expired"),
    ],
)
def test_a_mistake_is_one_line_and_stores_nothing(harvestview, arguments, words):
    Path("recipe.json").write_text(json.dumps({"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "b"}}}))
    status, out, err = harvestview("harvest", *arguments.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert words in err
    assert not Run.objects.exists()


def test_harvest_records_the_authorization_that_it_is_given(harvestview):
    arguments = ("example.com", "-s", "crtsh", "--dns-resolve", "--authorize", "p1", "--authorization-note", "T-7")
    run = harvestview("harvest", *arguments, "--json").json
    assert (run["status"], run["activities"], run["authorization"]["note"]) == ("completed", ["P0", "P1"], "T-7")


def test_harvest_takes_the_slot_of_a_killed_command_and_ctrl_c_cancels(installation):
    providers = installation.providers
    providers.script("crtsh", Answer(hang=True))

    def hanging(target):
        command = [sys.executable, "-m", "harvestview", "harvest", target, "-s", "crtsh,certspotter"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, env=installation.environment, **pipes)

    def wait_for_line(process, words):
        assert any(words in line for line in process.stderr)

    with hanging("first.example") as first:
        try:
            wait_for(lambda: providers.requests)
            second = hanging("second.example")
            wait_for_line(second, "free a slot")
            assert {request.target for request in providers.requests} == {"first.example"}
        finally:
            first.kill()
    with second:
        wait_for_line(second, "certspotter: completed")
        second.send_signal(signal.SIGINT)
        assert "www.second.example" in second.stdout.read()
    assert second.returncode == 130
    runs = json.loads(installation.command("runs", "list", "--json").stdout)
    assert [run["status"] for run in runs] == ["cancelled", "failed"]


def test_runs_are_listed_shown_and_cancelled_by_the_start_of_their_id(harvestview):
    run, _ = queued_run("a.example"), queued_run("b.example")
    Finding.objects.create(run=run, type="record", value="evil\x1b[2J")
    assert [row["target"] for row in harvestview("runs", "list", "--json").json] == ["b.example", "a.example"]
    assert "newest 1 of 2" in harvestview("runs", "list", "--limit", 1).err
    (row,) = harvestview("runs", "list", "--target", "A.Example").out.splitlines()[1:]
    prefix = row.split()[0]
    assert "evil\\x1b[2J" in harvestview("runs", "show", prefix).out
    assert harvestview("runs", "cancel", prefix.upper()).out == f"Run {run.id} is cancelled.\n"
    assert harvestview("runs", "show", run.id, "--json").json["status"] == "cancelled"
    assert "No run has an ID" in harvestview("runs", "show", "nonsense").err


def test_a_prefix_of_several_runs_is_refused(harvestview):
    firsts = [str(queued_run().id)[0] for _ in range(17)]
    status, _, err = harvestview("runs", "cancel", max(firsts, key=firsts.count))
    assert (status, "Several runs" in err) == (1, True)
    assert not Run.objects.filter(status="cancelled").exists()


def test_a_retry_needs_a_worker_unless_it_waits(harvestview):
    run = queued_run()
    harvestview("runs", "cancel", run.id)
    assert "No worker" in harvestview("runs", "retry", run.id).err
    retry = harvestview("runs", "retry", run.id, "--wait", "--json").json
    assert (retry["retry_of"], retry["evidence_status"]) == (str(run.id), "complete")


def test_evidence_goes_out_and_comes_back(harvestview, settings):
    run = finished_run()
    Path("run.jsonl").write_text(harvestview("runs", "export", run.id).out)
    assert harvestview("runs", "export", run.id, "-o", "run.csv").status == 0
    assert "www.example.com," in Path("run.csv").read_text()
    assert "Runs exported: 1." in harvestview("runs", "export", "-o", "all.sqlite").err
    Run.objects.all().delete()
    assert harvestview("runs", "import", "all.sqlite", "--json").json["imported_run_ids"] == [str(run.id)]
    assert harvestview("runs", "import", "run.jsonl").out == "0 imported, 1 here already.\n"
    assert harvestview("runs", "import", "run.csv").status == 1
    assert "Name a run" in harvestview("runs", "export", "-o", "all.csv").err
    assert "own databases" in harvestview("runs", "export", "-o", settings.DATABASES["runs"]["NAME"]).err


def test_a_held_follow_up_says_what_it_waits_for(harvestview, api):
    held, plain = queued_run("held.example"), queued_run()
    Run.objects.filter(id=held.id).update(held_for="crtsh")
    assert [run["held_for"] for run in api.get("/runs").json()] == [None, "crtsh"]
    assert api.get(f"/runs/{held.id}").json()["held_for"] == "crtsh"
    assert "until crtsh can be asked again" in harvestview("runs", "show", held.id).out
    assert "allowance" not in harvestview("runs", "show", plain.id).out
    assert harvestview("runs", "list").out.count("queued (held)") == 1
