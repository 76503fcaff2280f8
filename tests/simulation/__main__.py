"""`make simulate`: a year of each of many worlds, and what HarvestView and plain subtraction tell of them."""

import argparse
import os
import statistics
import sys
from collections import defaultdict

import django


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="how many worlds")
    parser.add_argument("--first", type=int, default=1, help="the seed of the first")
    arguments = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.simulation import in_memory, subtraction, truth
    from tests.simulation.judge import Verdict, judge
    from tests.simulation.runs import Runs
    from tests.simulation.world import World

    ours = plain = Verdict()
    for seed in range(arguments.first, arguments.first + arguments.seeds):
        runs = Runs(World(seed))
        events = list(truth.events(runs))
        verdict = judge(events, in_memory.heard(runs))
        print(f"Seed {seed}: {verdict}", *verdict.missed, *verdict.false, sep="\n  ", file=sys.stderr)
        ours, plain = ours + verdict, plain + judge(events, subtraction.heard(runs))
    print("| Method | Events told | Missed | False alarms |\n| --- | --- | --- | --- |")
    print(row("HarvestView, changes", ours, of_problems=False))
    print(row("Plain subtraction, changes", plain, of_problems=False))
    print(row("HarvestView, problems", ours, of_problems=True))
    report(ours)
    return bool(ours.missed or ours.false)


def is_problem(event):
    return event.kind in ("opened", "resolved")


def row(title, verdict, of_problems):
    columns = ([event for event, _ in verdict.told], verdict.missed, verdict.false)
    counts = (sum(is_problem(each) == of_problems for each in column) for column in columns)
    return f"| {title} | {' | '.join(f'{count:,}' for count in counts)} |"


def report(verdict):
    delays = defaultdict(list)
    for event, days in verdict.told:
        delays[f"{event.value} {event.kind}" if is_problem(event) else event.kind].append(days)
    print("\n| Event | Told | Median delay in days | 95th percentile | Longest |\n| --- | --- | --- | --- | --- |")
    for kind, days in sorted(delays.items()):
        days.sort()
        print(
            f"| {kind} | {len(days):,} | {statistics.median_low(days)} | {days[len(days) * 95 // 100]} | {days[-1]} |"
        )
    print("\n| Could not be seen | Events |\n| --- | --- |")
    for reason, count in (+verdict.unseen).most_common():
        print(f"| {reason} | {count:,} |")


if __name__ == "__main__":
    sys.exit(main())
