"""200 targets against a provider that allows 10 requests a second, through a real server."""

from tests.benchmarks.harness import Stopwatch, for_each_database, installation, report
from tests.support.installation import wait_for

TARGETS = 200
A_SECOND = 10
# The first ten may go at once, and ten more in each second after that.
DICTATED_SECONDS = (TARGETS - 1) // A_SECOND


def measure(database):
    for slots in (1, 4):
        settings = {"HARVESTVIEW_SLOTS": str(slots), "HARVESTVIEW_SOURCE_CRTSH_RATE": f"{A_SECOND}/second"}
        with installation(database, **settings) as site:
            site.providers.limit("crtsh", A_SECOND, seconds=1)
            site.serve()
            seconds = run_batch(site)
            throttled = sum(request.status == 429 for request in site.providers.requests)
        what = f"{TARGETS} targets at {A_SECOND} requests a second, {slots} slot{'s' * (slots > 1)} ({database})"
        baseline = f"{seconds:.1f} s; the allowance dictates {DICTATED_SECONDS} s"
        report(f"{what}: time", seconds / DICTATED_SECONDS, "times", at_most=1.15, baseline=baseline)
        report(f"{what}: 429s", throttled, "replies", at_most=0)


def run_batch(site):
    body = {
        "name": "Paced",
        "targets": [f"site{index}.example" for index in range(TARGETS)],
        "run": {"sources": ["crtsh"]},
        "timing": {"frequency": "daily", "start_at": "2100-01-01T00:00:00+00:00"},
    }
    path = f"/schedules/{site.api('POST', '/schedules', body)['schedule_id']}"

    def finished():
        [occurrence] = site.api("GET", f"{path}/occurrences")
        return occurrence["finished_at"] and occurrence

    with Stopwatch() as watch:
        site.api("POST", f"{path}/run-now")
        wait_for(lambda: len(site.providers.requests) >= TARGETS, "the requests", seconds=300)
        occurrence = wait_for(finished, "the batch to end")
    assert occurrence["evidence_counts"]["complete"] == TARGETS, occurrence
    return watch.seconds


if __name__ == "__main__":
    for_each_database(measure)
