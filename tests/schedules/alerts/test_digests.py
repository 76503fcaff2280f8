"""Choosing, folding and wording, over plain values."""

from itertools import count

import pytest

from schedules.alerts import folding, messages, outbox
from schedules.alerts.choosing import Change, Told, topic_of, topics, without_repeats

LINK = "https://watch.example/changes/"
PARENT, CHILD = "example.com", "shop.example.com"


def change(name, kind="new", target=PARENT, day=1, **fields):
    value = f"{name}.example.com" if name else PARENT
    given = {"type": "hostname", "value": value, "reason": "first reported by crtsh"} | fields
    return Change(kind, target, at=f"2027-01-{day:02}T09:00:00+00:00", **given)


def digest(changes):
    return outbox.new_alert("digest", schedule={"name": "Watch"}, url=LINK, **folding.digest(changes))


def lines(changes, **options):
    return messages.body(digest(changes), **options).splitlines()


def previews(number, pattern="pr-{}.review", **fields):
    return [change(pattern.format(index), **fields) for index in range(number)]


def test_live_new_names_come_first_and_what_is_gone_last():
    expected = [
        change("zebra", live=True),
        change("", "changed"),
        change("api", "changed"),
        change("", type="breach", value="Example"),
        change("dead"),
        change("back", "returned"),
        change("", type="email", value="a@example.com"),
        change("abandoned", "gone"),
    ]
    assert folding.digest(expected[::-1])["changes"] == expected


def test_five_like_changes_under_one_parent_are_one_line_and_four_are_not():
    assert lines(previews(5)) == ["*.review.example.com: 5 new", LINK]
    assert len(lines(previews(4))) == 4 + 1


def test_names_directly_beneath_the_target_are_never_folded():
    assert len(lines(previews(6, "pr-{}"))) == 6 + 1


def test_a_live_name_and_a_gone_one_stay_out_of_a_group_of_dead_new_ones():
    shown = lines([*previews(150), change("admin.review", live=True), change("old.review", "gone")])
    assert [line.partition(" (")[0] for line in shown] == [
        "New live hostname of example.com: admin.review.example.com",
        "*.review.example.com: 150 new",
        "Gone hostname of example.com: old.review.example.com",
        LINK,
    ]


@pytest.mark.parametrize("services", ["a", "abcde"])
def test_previews_with_names_of_their_own_beneath_them_fold_under_what_they_share(services):
    changes = [each for service in services for each in previews(30, service + ".pr-{}.review.eu")]
    first, second, _ = lines([*changes, change("vpn.eu")])
    assert ("vpn.eu.example.com" in first, second) == (True, f"*.review.eu.example.com: {len(changes)} new")


@pytest.mark.parametrize("pattern", ["pr-{}.review", "pr-{}", "deploy-{:x}0c"])
@pytest.mark.parametrize("live", [True, False])
def test_a_real_host_is_named_first_among_thousands_of_previews(pattern, live):
    changes = [*previews(2500, pattern, live=live), change("vpn", live=live)]
    alert = digest(changes)
    assert (len(alert["changes"]), alert["counts"]) == (1000, {"new": 2501})
    assert "vpn.example.com" in messages.body(alert).splitlines()[0]


def test_a_group_counts_what_the_webhook_has_no_room_to_list():
    assert lines(previews(2500)) == ["*.review.example.com: 2,500 new", LINK]


def test_whatever_the_room_a_message_accounts_for_every_change_and_ends_with_the_link():
    changes = [*previews(7, live=True), *previews(9, "host-{}")]
    whole = lines(changes)
    for room in range(55, len("\n".join(whole))):
        *shown, rest, link = lines(changes, fits=lambda text, room=room: len(text) <= room)
        told = sum(7 if line.startswith("*") else 1 for line in shown)
        assert (shown, link) == (whole[: len(shown)], LINK)
        assert rest.startswith(f"And {16 - told} more change")
        assert len("\n".join([*shown, rest, link])) <= room


def test_values_that_differ_only_after_2000_characters_show_the_difference():
    old, new = ({"fields": {"terms": "word " * 500 + end, "city": "Bern"}} for end in ("30 days", "90 days"))
    line, _ = lines([change("", "changed", type="record", reason="its field terms changed", old=old, new=new)])
    assert line.endswith("; terms: …word word word word 30 days → …word word word word 90 days")


def test_values_are_given_once_where_the_reason_has_them():
    old, new = ({"fields": {"MX": f"backup.test, {host}"}} for host in ("mx.example.com", "mx.other.test"))
    for reason in ("its MX changed", "its MX changed from mx.example.com to mx.other.test"):
        line, _ = lines([change("", "changed", reason=reason, old=old, new=new)])
        assert line.count("mx.other.test") == line.count("mx.example.com") == 1


def test_a_late_value_is_told_only_if_a_sampler_saw_it_and_the_schedule_asks_for_samples():
    plain, with_samples = (topics({"types": ["hostname"], "sampled": sampled}) for sampled in (False, True))
    assert topic_of("late", "hostname", False) not in with_samples
    assert topic_of("late", "hostname", True) in with_samples - plain


def test_a_sampled_value_is_told_as_new_and_not_again_when_a_witness_reports_it():
    assert without_repeats([change("a", "late"), change("a", day=2)], []) == [change("a")]


def test_a_late_value_that_has_changed_is_still_told_when_it_becomes_new():
    changes = [change("a", "changed"), change("a", day=2)]
    assert without_repeats(changes, []) == changes


def story(*steps):
    """Each step is a kind, and a target that sees it on the next day."""
    days = count(1)
    return [
        change("x.shop", kind.partition(" ")[0], target, next(days), new={"fields": {"CNAME": kind}})
        for kind, target in steps
    ]


@pytest.mark.parametrize("order", ["as they come", "the parent's first", "the child's first"])
def test_what_nested_targets_both_see_is_told_once_in_whatever_order_they_are_told(order):
    kinds = ["new", "changed to a", "changed to b", "changed to a", "gone", "returned", "gone"]
    changes = story(*((kind, target) for kind in kinds for target in (PARENT, CHILD)))
    digests = {"as they come": [[each] for each in changes], "the parent's first": [changes[::2], changes[1::2]]}
    told = []
    for some in digests.get(order, [changes[1::2], changes[::2]]):
        told += map(Told.of, without_repeats(some, told))
    assert [each.kind for each in told] == [kind.partition(" ")[0] for kind in kinds]


@pytest.mark.parametrize("live", [True, False])
def test_a_name_that_has_gone_is_news_from_a_nested_target_only_if_it_resolves(live):
    told = [Told.of(each) for each in story(("new", PARENT), ("gone", PARENT))]
    assert bool(without_repeats([change("x.shop", target=CHILD, day=9, live=live)], told)) == live


def test_one_address_is_news_for_each_of_two_unrelated_targets():
    changes = [change("", target=target, type="ip", value="192.0.2.1") for target in ("a.example", "ba.example")]
    assert without_repeats(changes, []) == changes
