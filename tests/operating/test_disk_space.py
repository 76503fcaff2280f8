import json
from datetime import timedelta

import pytest
from django.utils import timezone

from harvestview.lib import disk_space
from harvestview.models import DatabaseSize
from harvestview.operating import doctor, growth
from runs.queue import lifecycle
from tests.support.evidence import recorded
from tests.support.evidence_files import another_run
from tests.support.installation import Installation, wait_for
from tests.support.work import queued_run
from tests.upgrades.folders import DATABASES, FOLDERS, STILL, answers, load
from tests.upgrades.test_releases import as_far_as


def test_compacting_returns_the_space_to_the_disk(installation, tmp_path):
    hosts = [{"type": "hostname", "value": f"host{n}.example.com", "sources": ["crtsh"]} for n in range(1000)]
    files = [tmp_path / f"{day}.jsonl" for day in range(5)]
    for file in files:
        file.write_bytes(another_run(hosts))
        installation.command("runs", "import", str(file)).check_returncode()
    before = (installation.home / "runs.sqlite").stat().st_size
    assert "Compacted 5 runs." in installation.command("prune", "--compact").stdout
    assert (installation.home / "runs.sqlite").stat().st_size < before - 500_000


def test_a_released_folder_is_compacted_in_the_background_and_answers_as_before():
    with Installation(migrated=False) as site:
        site.home.mkdir()
        for name in DATABASES:
            load((FOLDERS / "1.0.0" / f"{name}.sql").read_text(), site.home / f"{name}.sqlite")
        saved = json.loads((FOLDERS / "1.0.0" / "answers.json").read_text())
        site.session.headers["X-API-Key"] = saved["key"]
        site.serve(**STILL)
        metrics = f"{site.url}/metrics"
        wait_for(lambda: "\nharvestview_runs_to_compact 0.0" in site.session.get(metrics).text, seconds=100, pause=1)
        assert as_far_as(saved["answers"], answers(site)) == saved["answers"]


@pytest.mark.django_db(databases="__all__")
def test_no_database_is_rewritten_while_a_run_executes(harvestview):
    assert "--older-than, --compact or both" in harvestview("prune").err
    recorded(crtsh="www")
    lifecycle.claim("tests", queued_run().id)
    assert harvestview("prune", "--compact", "--dry-run").out == "Would compact 1 run.\n"
    status, out, err = harvestview("prune", "--compact")
    assert (bool(status), out) == (True, "Compacted 1 run.\n")
    assert "A run is executing" in err


@pytest.mark.django_db(databases="__all__")
def test_doctor_and_the_metrics_show_size_and_growth(viewer_api, client):
    def detail():
        return next(check.detail for check in doctor.check_everything() if check.subject == "runs database size")

    growth.note_sizes()
    assert "known once" in detail()
    noted = DatabaseSize.objects.filter(database="runs")
    noted.update(day=timezone.now().date() - timedelta(days=4), used=disk_space.size("runs").used - 8 * 2**20)
    growth.note_sizes()
    recorded(crtsh="www")
    assert "grown by 2.0 MiB a day. Still to be compacted: 1 run." in detail()
    metrics = client.get("/metrics", headers={"X-API-Key": viewer_api.key}).text
    assert 'harvestview_database_growth_bytes_per_day{database="runs"} 2.09' in metrics
    assert 'harvestview_database_bytes{database="schedules"}' in metrics
