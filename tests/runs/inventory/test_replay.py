"""Rebuilding and pruning."""

import json
import zlib
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from runs import signals
from runs.inventory import checkpoints, projection, retention, slices
from runs.inventory.filters import AssetFilter
from runs.inventory.history import History
from runs.inventory.models import Asset, Change, Tally, Target, TargetCheckpoint
from runs.models import Finding, PageSnapshot, Resolution, Run
from runs.operations import retry_run
from schedules.models import Dispatch, Occurrence
from schedules.operations import run_now
from schedules.retention import apply_retention, prune
from tests.support.evidence import Gave, record, recorded
from tests.support.inventory_rows import rows
from tests.support.work import ALICE, finished_run, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")


def command(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output, stderr=StringIO())
    return output.getvalue()


def inventory():
    assets = rows(Asset, "target", "type", "value")
    return assets, rows(Change, "target", "id"), rows(Tally, "target", "id"), rows(Target, "name")


def wipe():
    for model in (Asset, Change, Tally, Target):
        model.objects.all().delete()


@pytest.fixture
def history():
    recorded(crtsh="www old", page_offices=[record("Bern", phone="1")], days_ago=50)
    checked = recorded(**{"dns-resolve": "www"}, crtsh="www shop", days_ago=40, signal=False)
    Resolution.objects.create(run=checked, name="www.example.com", status="resolved", a=["192.0.2.1"], cname=["c.test"])
    recorded(crtsh=Gave("www", "partial"), page_offices=[record("Bern", phone="2")], days_ago=35)
    recorded(crtsh="www shop", days_ago=20)
    # Older evidence that arrives late: replayed by its date, it would keep "shop" from being new.
    recorded(crtsh="shop ancient", days_ago=400, run={"origin": "imported", "created_at": timezone.now()})
    recorded(crtsh="www shop old", days_ago=10)
    recorded("other.example", crtsh="www", days_ago=60)
    kinds = Change.objects.order_by("id").values_list("kind", flat=True)
    assert list(kinds) == ["new", "changed", "gone", "returned"]
    return inventory()


def test_a_rebuild_gives_the_same_inventory_and_sends_no_signal(history):
    heard = []

    def listen(**arguments):
        heard.append(arguments)

    signals.run_finished.connect(listen)  # weakly, so only until the test ends
    wipe()
    assert command("rebuild") == "Rebuilt the inventory of 2 targets.\n"
    assert inventory() == history
    assert heard == []
    assert [asset.value for asset in AssetFilter(q="ancient").assets()] == ["ancient.example.com"]


def test_a_rebuild_mends_what_is_wrong_and_leaves_the_rest(history):
    ids = list(Change.objects.order_by("id").values_list("id"))
    Asset.objects.filter(value="www.example.com").update(state="gone", sightings={})
    Asset.objects.filter(value="old.example.com").update(value="stray.example.com")
    command("rebuild", "--target", "Example.COM")
    assert inventory() == history
    assert list(Change.objects.order_by("id").values_list("id")) == ids
    with pytest.raises(CommandError, match=r"No run of third\.example"):
        command("rebuild", "--target", "third.example")


def test_the_inventory_survives_pruning_and_is_rebuilt_from_the_checkpoint(history, monkeypatch):
    monkeypatch.setattr(retention, "_FINDINGS_AT_ONCE", 2)
    monkeypatch.setattr(retention, "_RUNS_AT_ONCE", 2)
    assert command("prune", "--older-than", "30d", "--dry-run").startswith("Would remove 4 runs, 0 occurrences")
    assert (Run.objects.count(), TargetCheckpoint.objects.count()) == (7, 0)
    for age, left in (("30d", 3), ("30", 3), ("2w", 2), ("0s", 0)):
        command("prune", "--older-than", age)
        assert (Run.objects.count(), inventory()) == (left, history)
        wipe()
        command("rebuild")
        assert inventory() == history
    assert not Finding.objects.exists()
    recorded(crtsh="www shop old vpn")
    assert Change.objects.latest("at").value == "vpn.example.com"


def test_an_older_checkpoint_is_upgraded_when_read(history, monkeypatch):
    command("prune", "--older-than", "30d")
    for checkpoint in TargetCheckpoint.objects.all():
        checkpoint.data = zlib.compress(json.dumps({"old": json.loads(zlib.decompress(checkpoint.data))}).encode())
        checkpoint.save()
    monkeypatch.setattr(checkpoints, "UPGRADES", [*checkpoints.UPGRADES, lambda data: data["old"]])
    wipe()
    command("rebuild")
    assert inventory() == history


@pytest.mark.parametrize("fault", [{"version": 99}, {"data": b"damaged"}])
def test_a_checkpoint_that_cannot_be_read_loses_nothing(history, fault):
    command("prune", "--older-than", "30d")
    TargetCheckpoint.objects.filter(target="example.com").update(**fault)
    with pytest.raises(CommandError, match="1 target could not be rebuilt"):
        command("rebuild")
    with pytest.raises(CommandError, match=r"checkpoint of example\.com .* Its runs were kept. Removed 0 runs"):
        command("prune", "--older-than", "1d")
    assert inventory() == history


def test_pruning_that_always_runs_out_of_time_keeps_each_step_and_comes_to_an_end(history, monkeypatch):
    monkeypatch.setattr(retention, "_REPLAY_SECONDS", -1)
    before, replayed, take_in = timezone.now(), [], History.take_in

    def progress():
        return sum(TargetCheckpoint.objects.values_list("position", flat=True)) - Run.objects.count()

    while Run.objects.exists():
        earlier, count = progress(), len(replayed)
        with monkeypatch.context() as patch:
            patch.setattr(History, "take_in", lambda self, run: replayed.append(run.id) or take_in(self, run))
            prune(before, ALICE, seconds=-1)
        assert progress() > earlier
        assert len(replayed) <= count + 1
        wipe()
        command("rebuild")
        assert inventory() == history
    assert len(replayed) == len(set(replayed)) == 7


def test_a_run_that_ends_during_pruning_does_not_make_it_start_again(monkeypatch):
    recorded(crtsh="www", days_ago=40)
    pack, packed = checkpoints.pack, []

    def pack_while_a_run_ends(*arguments):
        packed.append(packed or recorded(crtsh="www shop"))
        return pack(*arguments)

    monkeypatch.setattr(checkpoints, "pack", pack_while_a_run_ends)
    assert command("prune", "--older-than", "30d").startswith("Removed 1 run")
    assert (len(packed), Change.objects.get().value) == (1, "shop.example.com")


def test_a_target_that_cannot_be_pruned_holds_up_no_other():
    recorded("a.example", crtsh="www", days_ago=40).findings.update(sources=7)
    recorded("b.example", crtsh="www", days_ago=40)
    with pytest.raises(TypeError):
        prune(timezone.now(), ALICE)
    assert Run.objects.get().target == "a.example"


def test_runs_that_are_still_needed_are_not_pruned():
    retry_run(finished_run().id, ALICE, needs_worker=False)
    recorded("other.example", crtsh="www", days_ago=9, signal=False)
    assert command("prune", "--older-than", "0s").startswith("Removed 0 runs")


def test_a_pruned_runs_pages_go_unless_a_broken_page_could_be_read_beside_them():
    old, recent = recorded(crtsh="www", days_ago=40), recorded(crtsh="www")
    pages = [(old, "moved", True), (old, "mended", False), (old, "broken", True), (old, "latest", True)]
    for run, url, worked in (*pages, (recent, "broken", False)):
        place = {"target": run.target, "recipe": "news", "url": url, "url_digest": url}
        PageSnapshot.objects.create(run=run, worked=worked, captured_at=timezone.now(), **place)
    command("prune", "--older-than", "30d")
    kept = set(PageSnapshot.objects.values_list("url", "worked"))
    assert kept == {("broken", False), ("broken", True), ("latest", True)}


@pytest.mark.parametrize("age", ["soon", "-1d", "5m", "999999y", "2999-01-01", ""])
def test_a_bad_age_is_refused(age):
    with pytest.raises(CommandError, match="--older-than"):
        command("prune", f"--older-than={age}")


def test_the_setting_removes_old_history_but_nothing_unfinished(settings, worker):
    schedule = make_schedule(targets=["a.example", "b.example"])
    old, following_up, unreviewed, recent = (run_now(schedule.id, ALICE) for _ in range(4))
    for days, occurrence in zip((43, 42, 41, 5), (old, following_up, unreviewed, recent), strict=True):
        at = timezone.now() - timedelta(days=days)
        Occurrence.objects.filter(id=occurrence.id).update(
            scheduled_for=at, finished_at=at, reviewed=occurrence != unreviewed
        )
    Dispatch.objects.exclude(occurrence=following_up).update(state="completed")
    run = recorded(crtsh="www", days_ago=40)

    apply_retention()
    assert Occurrence.objects.count() == 4
    settings.KEEP_DAYS = 30
    apply_retention()
    assert set(Occurrence.objects.all()) == {following_up, unreviewed, recent}
    assert Dispatch.objects.count() == 6
    assert not Run.objects.filter(id=run.id).exists()
    assert Asset.objects.count() == 1


@pytest.fixture
def in_slices(monkeypatch):
    monkeypatch.setattr(slices, "SIZE", 2)


def test_runs_taken_in_by_slices_give_what_a_rebuild_does(in_slices, history):
    imported = {"origin": "imported", "created_at": timezone.now()}
    recorded(crtsh="a b c old www z amy@example.com", days_ago=500, run=imported)
    # Only the first slice of the one, and the last of the other, holds anything of the new source.
    recorded(crtsh="www d e f bo@example.com", rapiddns="al@example.com", otx="zz")
    recorded(crtsh="www", rapiddns="m", otx="n")
    sliced = inventory()
    assert {change["value"] for change in sliced[1]} >= {"m.example.com", "n.example.com", "shop.example.com"}
    wipe()
    command("rebuild")
    assert inventory() == sliced


def test_doubt_addresses_and_the_targets_records_are_decided_once_for_all_slices(in_slices):
    def run(listed, mail, **addresses):
        found = [("ip", address, None) for address in addresses.values() if address]
        run = recorded(**{"dns-resolve": found}, **listed, signal=False)
        Resolution.objects.create(run=run, name="example.com", status="no-data", records={"MX": [mail]})
        for label, address in addresses.items():
            answer = {"status": "resolved", "a": [address]} if address else {"status": "error"}
            Resolution.objects.create(run=run, name=f"{label}.example.com", **answer)
        projection.catch_up()

    run({"crtsh": "a b c d e f g h i j"}, "10 one.test", a="192.0.2.1", b=None)
    for _ in range(3):
        run({"crtsh": "a b c z"}, "10 two.test", a=None, b="192.0.2.2", z="192.0.2.3")
    sliced = inventory()
    told = [f"{change['kind']} {change['value']}" for change in sliced[1]]
    assert told == ["new 192.0.2.3", "new z.example.com", "changed example.com"]
    wipe()
    command("rebuild")
    assert inventory() == sliced


@pytest.mark.parametrize("then", [projection.catch_up, lambda: command("rebuild")], ids=["catch up", "rebuild"])
def test_a_crash_between_slices_counts_no_answer_twice(in_slices, monkeypatch, then):
    recorded(crtsh="a b c d e f")
    recorded(crtsh="a b g h", signal=False)
    go_on, calls = slices.go_on, iter([1, 1])
    with monkeypatch.context() as patch, pytest.raises(StopIteration):  # noqa: PT012
        patch.setattr(slices, "go_on", lambda store: next(calls) and go_on(store))
        projection.project("example.com")
    assert Change.objects.count() == 2
    recorded(crtsh="older", days_ago=9, run={"origin": "imported"}, signal=False)
    then()
    assert sorted(Change.objects.values_list("kind", "value")) == [("new", "g.example.com"), ("new", "h.example.com")]
    assert not projection.waiting_runs().exists()
