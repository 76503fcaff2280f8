"""When a complete answer has lost too much to be believed."""

from typing import NamedTuple

from runs.inventory.state import DAY, DNS_RESOLVE, Answer, Arrival, Inventory, ProducerState

DOUBT_SECONDS = 14 * DAY
_ENOUGH_TO_JUDGE = 10


class Overlap(NamedTuple):
    """An answer beside what its source gave before. Those of a run's slices add up."""

    # How many values its last trusted answer had, and how many of those this one lacks.
    trusted: int = 0
    lacking: int = 0
    # Those, and the values that it has reported since.
    listed: int = 0
    # How many values it has for the first time that were in another source's baseline, and so are old.
    overlooked: int = 0

    @property
    def has_shrunk(self) -> bool:
        """By more than usually goes from one answer to the next, though perhaps by too little to be doubted."""
        return self._is_much(self.lacking)

    @property
    def reads_further(self) -> bool:
        """Whether it shows that the answers before it were not as complete as they claimed."""
        return self._is_much(self.overlooked) or bool(self.overlooked and not self.listed)

    def _is_much(self, count: int) -> bool:
        return count > 1 and count * 4 >= self.trusted


def _is_taken_as_it_is(answer: Answer) -> bool:
    """A recipe fails when its page breaks, the resolver has a control, and a person chose what was uploaded."""
    return answer.is_recipe or answer.name == DNS_RESOLVE or answer.sampler or answer.uploaded


def overlap(known: Inventory, answer: Answer) -> Overlap:
    producer = known.producers.get(answer.name)
    if producer is None or _is_taken_as_it_is(answer):
        return Overlap()
    trusted = lacking = listed = overlooked = 0
    for key, asset in known.assets.items():
        sighting = asset.sightings.get(answer.name)
        if sighting is None:
            overlooked += asset.arrival == Arrival.BASELINE and key in answer.found
        elif sighting.edition == producer.edition and not sighting.misses:
            listed += 1
            # Until it has answered in full, its answers that were cut short are the measure.
            if not (sighting.provisional and producer.complete_at):
                trusted += 1
                lacking += key not in answer.found
    return Overlap(trusted, lacking, listed, overlooked)


def weigh(producer: ProducerState, answer: Answer, counts: Overlap, now: int) -> ProducerState:
    """Sets or clears `doubted_since`."""
    is_emptied = counts.listed and not answer.size
    is_halved = counts.trusted >= _ENOUGH_TO_JUDGE and counts.lacking * 2 > counts.trusted
    # Of a source that is no witness, it matters only whether it has ever answered in full.
    if (is_emptied or is_halved) and (answer.witness_of or not producer.complete_at):
        if not answer.complete:
            return producer
        # An answer that shrinks by half again has not lasted, whatever the one before it did.
        if not producer.doubted_since or answer.size * 2 < producer.doubted_size:
            return producer._replace(doubted_since=now, doubted_size=answer.size)
        if now - producer.doubted_since < DOUBT_SECONDS:
            return producer
    return producer._replace(doubted_since=0, doubted_size=0)
