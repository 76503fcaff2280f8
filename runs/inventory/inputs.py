"""What an action can ask of the inventory, by naming it in its `needs`."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.utils import timezone

from runs.engine.actions import registration, registries
from runs.engine.messages import Job
from runs.inventory.dns import is_due
from runs.inventory.models import Asset, Problem, Target
from runs.inventory.state import Dns, ProducerState, Sighting, State
from runs.models import RegistryAnswer

# Short of a day, so that a daily run gets a fresh answer even if yesterday's was late or the clocks have changed.
_REGISTRY_ANSWER_LASTS = timedelta(hours=20)


def _hostnames(job: Job, **conditions: Any) -> list[str]:
    assets = Asset.objects.filter(target=job.target, type="hostname", **conditions)
    return list(assets.order_by("value").values_list("value", flat=True))


def _due_hostnames(job: Job) -> list[str]:
    now = int(timezone.now().timestamp())
    gone = Asset.objects.filter(target=job.target, type="hostname", state=State.GONE)
    resting = {asset.value for asset in gone.iterator() if asset.dns and not is_due(Dns(**asset.dns), now)}
    resting.difference_update(_failing(job))
    return [name for name in _hostnames(job) if name not in resting]


def _failing(job: Job, **conditions: Any) -> list[str]:
    """The subjects of the problems that are not resolved."""
    problems = Problem.objects.filter(target=job.target, resolved_at=None, **conditions)
    return sorted(set(problems.values_list("subject", flat=True)))


def _last_answers(job: Job) -> dict[str, list[str]]:
    """The addresses and first CNAME of each name that had addresses of its own at its last check, and the target's."""
    live = Asset.objects.filter(target=job.target, type="hostname", dns__status="resolved", dns__wildcard=False)
    answers = live.values_list("value", "dns__addresses", "dns__cname")
    last = {name: addresses + cname[:1] for name, addresses, cname in answers.iterator() if addresses}
    itself = Target.objects.filter(name=job.target).values_list("itself", flat=True).first() or {}
    if (own := itself.get("dns")) and own["status"] == "resolved" and own["addresses"]:
        last[job.target] = own["addresses"] + own["cname"][:1]
    return last


def _record_pages(job: Job) -> dict[str, dict[str, str]]:
    """By a recipe's fingerprint, the page on which each of its records that is not gone was last found."""
    producers = Target.objects.filter(name=job.target).values_list("producers", flat=True).first() or {}
    records = Asset.objects.filter(target=job.target, type="record").exclude(state=State.GONE).order_by("value")
    pages = {}
    for name in producers.keys() & {f"page:{recipe['name']}" for recipe in job.pages if recipe.get("follow")}:
        producer = ProducerState(**producers[name])
        rows = records.filter(sightings__has_key=name).values_list("value", "details__url", "sightings")
        pages[producer.fingerprint] = {
            value: url for value, url, seen in rows if url and Sighting(*seen[name]).edition == producer.edition
        }
    return pages


def _registry_answer(name: str | None) -> tuple[Any, bool]:
    """What is stored under the name, and whether it is recent enough to stand for a new answer."""
    if (answer := RegistryAnswer.objects.filter(name=name).first()) is None:
        return None, False
    return answer.data, abs(timezone.now() - answer.stored_at) < _REGISTRY_ANSWER_LASTS


def _recent_registration(job: Job) -> Any:
    details, is_recent = _registry_answer(registration.domain_of(job.target))
    return details if is_recent else None


INPUTS: dict[str, Callable[[Job], Any]] = {
    # Only DNS can say that a name which the sources have dropped still exists.
    "known_hostnames": lambda job: [] if job.no_hosts else _due_hostnames(job),
    # A problem resolves only if its subject is checked, and nothing else would lead the actions to these.
    "failing_wildcards": lambda job: [] if job.no_hosts else _failing(job, subject__startswith="*"),
    "failing_certificates": lambda job: _failing(job, check_name__startswith="certificate-"),
    # dns-brute reports these while they resolve, or a new wildcard or another list of labels would make them gone.
    "guessed_hostnames": lambda job: _hostnames(
        job, sightings__has_key="dns-brute", state__in=("present", "unconfirmed")
    ),
    # The DNS actions check the resolver when its answers differ much from these.
    "last_answers": _last_answers,
    # A crawl that no longer reaches a page must look there before the page's records can be gone.
    "record_pages": _record_pages,
    # Registries ban those who ask too often.
    "recent_registration": _recent_registration,
    "registry_list": lambda job: _registry_answer(registries.LIST_NAME),
}
