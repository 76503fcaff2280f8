"""The real server and cluster, in processes of their own."""

import signal
import socket
import stat

import psutil
import pytest

from tests.support.installation import API_KEY, Installation, wait_for
from tests.support.people import PASSWORD
from tests.support.providers import Answer
from tests.support.work import schedule_body

DUE = {"frequency": "weekly", "start_at": "2026-01-05T09:00:00-05:00", "timezone": "America/New_York"}


def half_done_run(site):
    site.providers.script("hackertarget", Answer(hang=True), target="slow.example")
    run_id = site.api("POST", "/runs", {"target": "slow.example", "sources": ["crtsh", "hackertarget"]})["run_id"]
    wait_for(lambda: site.api("GET", f"/runs/{run_id}")["result_count"] == 3, "the first source's findings")
    return run_id


def assert_interrupted(site, run_id):
    run = site.finished(run_id)
    assert (run["status"], run["evidence_status"], run["result_count"]) == ("failed", "partial", 3)
    assert "interrupted" in run["error"]


def assert_does_the_main_job(site):
    targets = ["a.example", "b.example", "c.example"]
    schedule = site.api("POST", "/schedules", schedule_body(targets=targets, timing=DUE))
    path = f"/schedules/{schedule['schedule_id']}/dispatches"
    wait_for(lambda: [row["state"] for row in site.api("GET", path)] == ["completed"] * 3, "three completed runs")
    run = site.finished(site.api("GET", path)[0]["run_id"])
    assert "www.a.example" in [finding["value"] for finding in run["results"]]


def bare_request(site, start, *headers):
    """Sends no body, whatever the headers promise. Gives the status, and every byte after the reply's headers."""
    lines = [f"{start} HTTP/1.1", "Host: 127.0.0.1", f"X-API-Key: {API_KEY}", "Connection: close", *headers, "", ""]
    with socket.create_connection(("127.0.0.1", int(site.url.rpartition(":")[2]))) as connection:
        connection.sendall("\r\n".join(lines).encode())
        head, _, body = connection.makefile("rb").read().decode().partition("\r\n\r\n")
    return int(head.split()[1]), body


def assert_head_gets_no_body(site):
    assert bare_request(site, "HEAD /docs") == (200, "")
    # Its reply is streamed, and so has no length.
    assert bare_request(site, "HEAD /assets.csv", f"Cookie: {sign_in(site)}") == (200, "")


def sign_in(site):
    """Makes the first account, and gives its cookie."""
    link = site.servers[-1].first_account_url
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    site.session.post(link, form | {"csrfmiddlewaretoken": site.session.get(link).cookies["harvestview_csrf"]})
    return f"harvestview_session={site.session.cookies['harvestview_session']}"


def assert_refuses_a_large_body_unread(site):
    for path, length, limit in [
        ("/api/v1/runs", 2**25, "1 MiB"),
        ("/api/v1/runs/import", 100 * 2**20 + 1, "100 MiB"),
        ("/api/v1/runs/import-database", 2**40, "1 GiB"),
        ("/schedules/new/", 2**25, "8 MiB"),
    ]:
        status, body = bare_request(site, f"POST {path}", f"Content-Length: {length}", "Expect: 100-continue")
        assert (status, limit in body) == (413, True)
    # This client reads nothing until it has sent all, here in chunks.
    assert "8 MiB" in site.request("POST", "/schedules", data=iter([b" " * 2**20] * 40)).text
    assert "compressed" in site.request("POST", "/runs/import", data=b"BZh".ljust(26 * 2**20)).text


def q2_processes(server):
    """The sentinel and its children. The cluster is the server's only fork that has forks of its own."""
    forks = psutil.Process(server.process.pid).children()
    sentinel = max(forks, key=lambda process: len(process.children()))
    return sentinel, sentinel.children()


def test_from_an_empty_folder_to_findings_and_ctrl_c_leaves_nothing():
    with Installation(migrated=False) as site:
        server = site.serve()
        assert site.session.get(server.first_account_url).status_code == 200
        assert all(site.api("GET", "/schedules/health").values())
        assert_head_gets_no_body(site)
        assert_refuses_a_large_body_unread(site)
        assert_does_the_main_job(site)
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (site.home, *site.home.glob("*.sqlite*"))}
        assert modes == {0o700, 0o600}

        run_id = half_done_run(site)
        assert server.stop(signal.SIGINT) == 0
        assert server.processes() == []
        assert "Traceback" not in server.output
        assert "its worker was stopped" in site.command("runs", "show", run_id).stdout


def test_a_second_server_and_a_port_in_use_get_one_line(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        in_use = installation.command("serve", "--port", taken.getsockname()[1])
    installation.serve()
    second = installation.command("serve", "--port", 0)
    for refusal, cause in ((in_use, "already in use"), (second, "already running")):
        assert (refusal.returncode, len(refusal.stderr.splitlines())) == (1, 1)
        assert cause in refusal.stderr


def test_after_a_kill_of_the_server_nothing_is_left_and_work_resumes(installation):
    server = installation.serve()
    run_id = half_done_run(installation)
    waiting = installation.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})
    server.stop(signal.SIGKILL)
    wait_for(lambda: not server.processes(), "the server's processes to end")

    installation.serve()
    assert_interrupted(installation, run_id)
    assert installation.finished(waiting["run_id"])["status"] == "completed"


def test_the_cluster_outlives_the_death_of_any_of_its_processes(installation):
    server = installation.serve()
    run_id = half_done_run(installation)
    sentinel, members = q2_processes(server)
    for process in members:
        process.kill()
    assert_interrupted(installation, run_id)
    assert sentinel.is_running()

    run_id = half_done_run(installation)
    members = sentinel.children()
    sentinel.kill()
    assert_interrupted(installation, run_id)
    wait_for(lambda: not set(members) & set(server.processes()), "the old cluster to end")
    assert_does_the_main_job(installation)


@pytest.mark.postgres
def test_a_second_machine_joins_with_the_right_key_and_takes_the_runs(postgres_url):
    with Installation(postgres_url=postgres_url, HARVESTVIEW_SECRET_KEY="shared" * 9) as site:
        site.serve(HARVESTVIEW_RUN_WORKER="disabled")
        assert site.request("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]}).status_code == 503

        elsewhere = {"HARVESTVIEW_HOME": str(site.folder / "elsewhere")}
        stranger = site.command("worker", **elsewhere, HARVESTVIEW_SECRET_KEY="another" * 9)
        assert (stranger.returncode, "secret key is not the installation's" in stranger.stderr) == (1, True)

        worker = site.start("worker", **elsewhere)
        assert_does_the_main_job(site)
        worker.stop(signal.SIGTERM)
        assert not site.api("GET", "/schedules/health")["worker_available"]
