import random
import sqlite3
from contextlib import closing

import pytest

from harvestview.lib.errors import BadFile, Conflict, Refused
from runs.exchange.exporting import export_database
from runs.exchange.importing import import_path
from runs.models import Run
from tests.support.evidence_files import (
    HOSTS,
    IMPORTER,
    RICH,
    RUN_ID,
    another_run,
    as_lines,
    exported,
    exported_database,
    imported,
    jsonl,
    objects_in,
    record,
)

pytestmark = pytest.mark.django_db(databases="__all__")


@pytest.fixture
def file(tmp_path):
    """Two runs as a portable database, neither of which is stored any more."""
    imported(RICH)
    imported(another_run(HOSTS))
    path = tmp_path / "evidence.sqlite"
    path.write_bytes(exported_database())
    Run.objects.all().delete()
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_an_export_follows_the_rules_of_the_format(file):
    def of_the_rich_run(columns, table):
        return rows(file, f"SELECT {columns} FROM {table} WHERE run_id = '{RUN_ID}' ORDER BY 1, 2")

    assert rows(file, "PRAGMA user_version") == [(8,)]
    assert rows(file, "PRAGMA foreign_key_check") == []
    assert of_the_rich_run("started_at, evidence_status", "runs") == [("2026-03-01T08:00:00+00:00", None)]
    assert of_the_rich_run("position, kind", "results") == list(enumerate(["asn", "hostname", "prefix", "takeover"]))
    assert of_the_rich_run("position, producer_kind, name, result_count", "executions") == [
        (0, "source", "unheard-of", 3),
        (1, "source", "crtsh", 1),
        (2, "action", "vhost", 2),
        (3, "action", "screenshot", 0),
    ]
    origins = of_the_rich_run("result_position, execution_position", "result_origins")
    assert origins == [(0, 0), (1, 0), (1, 1), (1, 2), (2, 0), (3, 2)]
    assert of_the_rich_run("asn_result_position, subject_result_position", "asn_attributions") == [(0, 1)]
    assert of_the_rich_run("result_position, execution_position, size_bytes", "artifacts") == [(1, 3, 3)]


def test_everything_survives_a_round_trip(file):
    before = file.read_bytes()
    assert len(import_path(file, IMPORTER).imported_run_ids) == 2
    assert exported() == RICH
    assert (file.read_bytes(), list(file.parent.iterdir())) == (before, [file])


def test_a_run_without_executions_keeps_its_evidence_status():
    imported(content := jsonl([], evidence_status="failed"))
    database = exported_database()
    Run.objects.all().delete()
    imported(database)
    assert exported() == content


def test_a_run_without_executions_or_a_status_is_complete(file):
    change(
        file, "DELETE FROM asn_attributions; DELETE FROM artifacts; DELETE FROM result_origins; DELETE FROM executions"
    )
    import_path(file, IMPORTER)
    assert list(Run.objects.values_list("evidence_status", flat=True)) == ["complete"] * 2
    assert len(import_path(file, IMPORTER).skipped_run_ids) == 2


def test_attributions_are_written_in_the_order_that_theharvester_requires(tmp_path):
    summary, asn, *rest = objects_in(RICH)
    asn["observations"] = [asn["observations"][0] | {"organization_label": label} for label in "BA"]
    imported(as_lines(summary, asn, *rest))
    (path := tmp_path / "out").write_bytes(exported_database())
    assert rows(path, "SELECT position, organization_label FROM asn_attributions") == [(0, "A"), (1, "B")]


def test_records_are_left_out_and_counted_and_their_run_is_still_the_same_run(tmp_path):
    imported(jsonl([*HOSTS, record("Leeds"), record("York")]))
    export = export_database()
    with export.file:
        (path := tmp_path / "out").write_bytes(export.file.read())
    assert (export.runs, export.records_left_out) == (1, 2)
    assert rows(path, "SELECT DISTINCT kind FROM results") == [("hostname",)]
    assert rows(path, "SELECT result_count FROM executions WHERE name = 'page:offices'") == [(0,)]
    assert len(import_path(path, IMPORTER).skipped_run_ids) == 1


def test_runs_that_agree_in_what_the_format_carries_are_skipped(file):
    imported(RICH)
    outcome = import_path(file, IMPORTER)
    assert (len(outcome.imported_run_ids), list(map(str, outcome.skipped_run_ids))) == (1, [RUN_ID])
    assert exported() == RICH


def test_one_conflicting_run_keeps_the_others_out(file):
    imported(jsonl(HOSTS))
    with pytest.raises(Conflict, match=RUN_ID):
        import_path(file, IMPORTER)
    assert Run.objects.count() == 1


def test_a_database_in_use_is_read_with_its_log_and_other_tables_are_ignored(file):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; CREATE TABLE queue (a); UPDATE runs SET target = 'example.com'"
        )
        import_path(file, IMPORTER)
    assert objects_in(exported())[0]["target"] == "example.com"


def _without_constraints(table):
    return f"CREATE TABLE copy AS SELECT * FROM {table}; DROP TABLE {table}; ALTER TABLE copy RENAME TO {table};"


BAD = {
    "version 9, newer": "PRAGMA user_version=9",
    "version 7. Export it again": "PRAGMA user_version=7",
    "no table artifacts": "DROP TABLE artifacts",
    "no column details_json": "ALTER TABLE results DROP COLUMN details_json",
    "a view, 'runs'": """DROP TABLE runs;
        CREATE VIEW runs AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n""",
    "a trigger": "CREATE TRIGGER t AFTER INSERT ON runs BEGIN DELETE FROM results; END",
    "a virtual table": "CREATE VIRTUAL TABLE words USING fts5(word)",
    "a generated column": "ALTER TABLE runs ADD COLUMN huge AS (zeroblob(1000))",
    "unfolds to far more": f"""DROP TABLE results; CREATE TABLE results (run_id, position, kind, value);
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 2000)
        INSERT INTO results SELECT 'a', i, 'b', i FROM n;
        ALTER TABLE results ADD COLUMN details_json DEFAULT '{"x" * 15_000}'""",
    "UNIQUE constraint failed: results": _without_constraints("results") + "INSERT INTO results SELECT * FROM results",
    "a row of result_origins refers to one that results lacks": "DELETE FROM results WHERE kind = 'prefix'",
    "result_count of 3, but 2 origin rows": "DELETE FROM result_origins WHERE result_position = 2",
    "results.value holds a value that is not TEXT": "UPDATE results SET value = x'00' WHERE kind = 'asn'",
    "results.value holds a NUL": "UPDATE results SET value = 'a' || char(0) WHERE kind = 'asn'",
    "not UTF-8": "UPDATE results SET value = CAST(x'ff' AS TEXT) WHERE kind = 'asn'",
    f"Run '{RUN_ID}': It is not valid JSON": "UPDATE results SET details_json = '{' WHERE kind = 'asn'",
    "started_at": "UPDATE runs SET started_at = 'yesterday'",
    "the executions imply": "UPDATE runs SET evidence_status = 'failed'",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_database_is_refused_with_its_cause_and_stores_nothing(file, cause):
    change(file, BAD[cause])
    with pytest.raises(BadFile, match=cause):
        import_path(file, IMPORTER)
    assert not Run.objects.exists()


def test_a_database_that_is_cut_short_is_damaged(file):
    with pytest.raises(BadFile, match="damaged"):
        imported(file.read_bytes()[:-5000])


def test_damage_anywhere_is_refused_or_harmless(file):
    chance, whole, refused = random.Random(8), file.read_bytes(), 0
    in_use = [at for at, byte in enumerate(whole) if byte]
    for _ in range(120):
        content = bytearray(whole)
        content[chance.choice(in_use)] = chance.randrange(256)
        try:
            imported(bytes(content))
        except Refused:
            refused += 1
    assert 0 < refused < 120
