"""Choosing, folding and wording, over plain values."""

from itertools import count

import pytest

from schedules.alerts import folding, messages, outbox
from schedules.alerts.choosing import Change, Problem, Told, topic_of, topics, without_repeats

LINK = "https://watch.example/changes/"
PARENT, CHILD = "example.com", "shop.example.com"


def change(name, kind="new", target=PARENT, day=1, **fields):
    value = f"{name}.example.com" if name else PARENT
    given = {"type": "hostname", "value": value, "reason": "first reported by crtsh"} | fields
    return Change(kind, target, at=f"2027-01-{day:02}T09:00:00+00:00", **given)


def problem(name, check="dangling-cname", severity="high", resolved_at=None):
    subject = f"{name}.example.com" if name else PARENT
    return Problem("", PARENT, check, subject, severity, check, f"{subject} fails.", "", "", resolved_at, "")


def digest(changes, problems=()):
    return outbox.new_alert("digest", schedule={"name": "Watch"}, url=LINK, **folding.digest(changes, problems))


def lines(changes, problems=(), **options):
    return messages.body(digest(changes, problems), **options).splitlines()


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


def test_a_replaced_mail_host_is_not_crowded_out_by_live_new_names():
    changes = [*previews(2000, "host-{}", live=True), change("", "changed", reason="its MX records changed")]
    assert "its MX records changed" in lines(changes, fits=lambda text: len(text) <= 500)[3]


def test_problems_come_first_by_severity_and_a_crowd_of_them_hides_no_other():
    crowd = [problem(f"host-{index:04}") for index in range(1500)]
    others = [
        problem("a", resolved_at="2027"),
        problem("b", "dns-error", "medium"),
        problem("c", "takeover", "critical"),
    ]
    alert = digest([change("vpn", live=True)], [*others, *crowd])
    assert messages.title(alert) == "Watch: 1,502 problems (1 critical), 1 problem resolved, 1 new"
    critical, high, medium, resolved, new, _ = messages.body(alert).splitlines()
    assert critical == "Critical: takeover. c.example.com fails."
    assert high.startswith("High: dangling-cname, for 1,500 names: host-0000.example.com, host-0001.example.com")
    assert high.endswith("and 1,491 more. For example: host-0000.example.com fails.")
    assert [line.split()[0] for line in (medium, resolved, new)] == ["Medium:", "Resolved:", "New"]
    assert len(alert["problems"]) == 1000
    short = messages.body(alert, fits=lambda text: len(text) < 170).splitlines()
    assert short == [critical, "And 1,501 more problems and 1 more resolved problem and 1 more change.", LINK]


def test_a_change_that_a_problem_tells_gets_no_line_and_any_other_change_of_its_name_does():
    dangles, mail = ({"fields": {name: "x"}} for name in ("DNS", "MX"))
    changes = [change("a", "changed", new=dangles), change("b"), change("", "changed", reason="MX", new=mail)]
    problems = [problem("a"), problem("b"), problem("", "private-address", "medium")]
    assert lines(changes, problems) == [
        "High: dangling-cname. a.example.com fails.",
        "High: dangling-cname. b.example.com fails. The name is new.",
        "Medium: private-address. example.com fails.",
        "Changed hostname of example.com: example.com (MX)",
        LINK,
    ]
    assert len(digest(changes, problems)["changes"]) == 3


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
