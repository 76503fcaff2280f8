"""Each check from the evidence to its problem, and what else the evidence of the actions leaves in the inventory."""

import re
from pathlib import Path

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext

from runs.inventory import projection, replay, search, slices
from runs.inventory.checks import CHECKS
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Target
from runs.models.run import follow_up_id
from tests.support.checked import DOWN, checked, dangling, events, open_problems, registered, site, takeover, up
from tests.support.evidence import Gave, recorded

pytestmark = pytest.mark.django_db(databases="__all__")

ERROR, NXDOMAIN, PUBLIC = {"status": "error"}, {"status": "nxdomain"}, {"a": ["192.0.2.1"]}
PRIVATE = {"a": ["10.0.0.1"]}
FAILED = {"crtsh": Gave("", "failed", "http-500")}
TIMEOUT, REFUSED = site(cause="timeout"), site(cause="refused")
PAGES = {"cname": ["us.github.io"], **PUBLIC}


def dns(www):
    return {"dns": {"@": up(), "www": www}}


def records(**records):
    return {"dns": {"@": up(**{name.replace("_", " "): values for name, values in records.items()})}}


def web(**details):
    return {"sites": {"www": site(**details)}}


def page(is_unused):
    return {"takeovers": {"www": takeover(is_unused)}}


def rdap(**details):
    return {"registration": registered(**details)}


def case(check, subject, severity, fails, unknown, passes, before=()):
    return pytest.param(check, subject, severity, before, fails, unknown, passes, id=check)


WWW, APEX = "www.example.com", "example.com"
CASES = [
    case("domain-down", APEX, "critical", {"dns": {"@": DOWN}}, {"dns": {"@": ERROR}}, dns(PUBLIC), [dns(PUBLIC)]),
    case("takeover", WWW, "critical", dns(dangling("us.azurewebsites.net")), dns(ERROR), dns(NXDOMAIN)),
    case("takeover", WWW, "critical", dns(dangling("a.test", "a.test")), dns(dangling("a.test")), dns(PUBLIC)),
    case("takeover", WWW, "critical", page(is_unused=True), dns(PAGES), page(is_unused=False)),
    case("dangling-cname", WWW, "high", dns(dangling("old.other.test")), dns(ERROR), dns(PUBLIC)),
    case("dangling-cname", WWW, "low", dns(dangling("d1.cloudfront.net")), web(), dns(NXDOMAIN)),
    case("dangling-ns", APEX, "high", records(missing_NS=["ns.old.test"]), records(), records(missing_NS=[])),
    case("dangling-mx", APEX, "high", records(missing_MX=["mx.old.test"]), records(), records(missing_MX=[])),
    case("dns-error", WWW, "medium", dns(ERROR), {"dns": {"@": ERROR, "www": ERROR}}, dns(NXDOMAIN), [dns(ERROR)]),
    case("private-address", WWW, "medium", dns(PRIVATE), dns(ERROR), dns(PUBLIC)),
    case("mail-spoofable", APEX, "low", records(SPF=[], DMARC=[]), records(SPF=[]), records(DMARC=["v=dmarc1"])),
    case("certificate-expiring", WWW, "medium", web(days_left=13), web(cause="timeout"), web()),
    case("certificate-invalid", WWW, "high", web(verdict="expired"), web(cause="tls"), web(cause="refused")),
    case("certificate-invalid", WWW, "medium", web(verdict="wrong-name"), dns(PUBLIC), dns(NXDOMAIN)),
    case("certificate-invalid", WWW, "medium", web(verdict="untrusted"), dns(ERROR), web(cause="no-address")),
    case("registration-expiring", APEX, "high", rdap(days_left=29), rdap(days_left=None), rdap()),
    case("registration-hold", APEX, "critical", rdap(statuses=["client hold"]), {}, rdap()),
    case("registration-hold", APEX, "critical", {"registration": {"registered": False}}, {}, rdap()),
    case("unanswered", APEX, "medium", FAILED, {"crtsh": Gave("", "failed", "cancelled")}, {}, [FAILED] * 2),
]


@pytest.fixture(params=[False, True], ids=["whole", "in slices"])
def either_way(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(slices, "SIZE", 1)


def test_the_manual_lists_every_check_as_it_is_declared():
    manual = (Path(__file__).parents[3] / "docs" / "problems.md").read_text()
    rows = re.findall(r"^\| `([a-z-]+)` \| (\w+) \|", manual, re.MULTILINE)
    assert rows == [(check.name, check.severity.label) for check in CHECKS.values()]


def test_every_check_has_a_case():
    assert {each.values[0] for each in CASES} == CHECKS.keys()


@pytest.mark.parametrize(("check", "subject", "severity", "before", "fails", "unknown", "passes"), CASES)
def test_a_problem_opens_stays_outlasts_a_failed_check_resolves_and_opens_again(
    check, subject, severity, before, fails, unknown, passes
):
    for evidence in before:
        checked(**evidence)
    assert open_problems() == []
    first = checked(**fails)
    problem = Problem.objects.get()
    assert (problem.check_name, problem.subject, problem.get_severity_display()) == (check, subject, severity)
    assert (problem.run_id, problem.opened_at, problem.position) == (first.id, first.completed_at, len(before) + 1)
    assert subject in problem.evidence

    second = checked(**fails)
    checked(**unknown)
    stayed = Problem.objects.get()
    assert (stayed.opened_at, stayed.position, stayed.resolved_at) == (problem.opened_at, problem.position, None)
    assert (stayed.run_id, stayed.last_seen) == (second.id, second.completed_at)

    fixed = checked(**passes)
    resolved = Problem.objects.get()
    assert (resolved.resolved_at, resolved.position) == (fixed.completed_at, problem.position + 3)

    for evidence in (*before, fails):
        last = checked(**evidence)
    assert Problem.objects.values_list("id", "opened_at", "resolved_at").get() == (problem.id, last.completed_at, None)
    assert events() == [f"{kind} {check} {subject}" for kind in ("opened", "resolved", "opened")]


def test_a_problem_worsens_once_and_gives_way_to_a_takeover():
    for end in ("d1.cloudfront.net", "old.other.test", "old.other.test", "us.azurewebsites.net"):
        checked(**dns(dangling(end)))
    assert sorted(ProblemEvent.objects.values_list("position", "kind", "problem__check_name")) == [
        (1, "opened", "dangling-cname"),
        (2, "worsened", "dangling-cname"),
        (4, "opened", "takeover"),
        (4, "replaced", "dangling-cname"),
    ]
    assert Problem.objects.values_list("replaced_by", "position").get(check_name="dangling-cname") == ("takeover", 2)


def test_while_the_domain_is_down_its_names_neither_open_nor_resolve_anything(either_way):
    checked(dns={"@": up(), "old": dangling("old.other.test"), "www": PUBLIC, "app": PUBLIC})
    for _ in range(3):
        checked(dns={"@": DOWN, "old": NXDOMAIN, "www": dangling("example.com"), "app": ERROR})
    assert events() == ["opened dangling-cname old.example.com", "opened domain-down example.com"]
    checked(dns={"@": up(), "old": NXDOMAIN, "www": PUBLIC, "app": ERROR})
    assert open_problems() == []


def test_a_target_beneath_a_domain_is_down_only_if_it_was_in_use():
    for answer in (DOWN, {"status": "no-data"}, DOWN):
        checked("shop.example.com", dns={"@": answer})
    assert open_problems() == []
    checked("shop.example.com", dns={"@": {"status": "no-data"}, "www": PUBLIC})
    checked("shop.example.com", dns={"@": DOWN})
    assert open_problems() == ["domain-down shop.example.com"]


def test_a_wildcard_is_one_problem_and_a_name_that_falls_to_it_has_none_of_its_own(either_way):
    matched = dangling("old.other.test") | {"wildcard": True}
    deep = matched | {"records": {"wildcard": ["*.example.com"]}}
    checked(dns={"@": up(), "a": matched, "b": PRIVATE, "c.d.example.com": deep})
    assert open_problems() == ["dangling-cname *.example.com", "private-address b.example.com"]
    checked(dns={"@": up(), "a": matched, "b": matched, "*": NXDOMAIN})
    assert open_problems() == ["dangling-cname *.example.com"]
    checked(dns={"@": up(), "a": NXDOMAIN, "*": NXDOMAIN})
    assert open_problems() == []


def test_each_target_has_the_problems_that_its_own_runs_show():
    for target in ("example.com", "shop.example.com"):
        checked(target, dns={"a.shop.example.com": PRIVATE}, **rdap(days_left=3))
    checked("shop.example.com", dns={"a.shop.example.com": PUBLIC}, **rdap())
    assert open_problems() == ["private-address a.shop.example.com", "registration-expiring example.com"]
    assert set(Problem.objects.filter(resolved_at=None).values_list("target", flat=True)) == {"example.com"}


def test_a_file_neither_opens_nor_resolves_a_problem(either_way):
    checked(takeovers={"www": takeover(True)})
    stored = list(Problem.objects.values())
    checked(takeovers={"www": takeover(False), "old": takeover(True)}, days_ago=30, run={"origin": "imported"})
    assert list(Problem.objects.values()) == stored
    assert set(Asset.objects.values_list("type", flat=True)) == {"hostname"}


def test_follow_ups_complete_a_run_and_their_failures_do_not_make_it_unanswered():
    def follow_up(run, source, gave):
        return recorded(**{source: gave}, run={"id": follow_up_id(run.id, source), "retry_of": run.id})

    def times():
        return Target.objects.values_list("complete_at", "answered_at").get()

    first = last = recorded(crtsh=FAILED["crtsh"], otx=FAILED["crtsh"], rapiddns="www")
    for _ in range(3):
        last = follow_up(last, "crtsh", FAILED["crtsh"])
    assert (open_problems(), times()) == ([], (None, first.completed_at))
    last = follow_up(last, "crtsh", "www")
    assert times() == (None, last.completed_at)
    last = follow_up(first, "otx", "www")
    assert times() == (last.completed_at, last.completed_at)


def test_hostnames_have_their_liveness_and_the_target_counts_them(either_way):
    checked(dns={"lapsed": PUBLIC, "gone": PUBLIC}, days_ago=100)
    answers = {"a": PUBLIC, "b": PUBLIC, "wild": PUBLIC | {"wildcard": True}, "old": dangling("old.other.test")}
    for _ in range(2):
        run = checked(dns=answers | {"dead": NXDOMAIN, "gone": NXDOMAIN, "lapsed": ERROR, "never": ERROR})
    states = {asset.value.split(".")[0]: asset.current_liveness for asset in Asset.objects.filter(type="hostname")}
    assert states == {"a": "live", "b": "live", "wild": "wildcard", "old": "dangling"} | {
        "dead": "dead", "gone": "dead", "lapsed": "unchecked", "never": "unchecked"
    }  # fmt: skip
    columns = [f"hostnames_{name}" for name in ("live", "wildcard", "dangling", "dead", "unchecked")]
    counts = (2, 1, 1, 1, 2, int(run.completed_at.timestamp()))
    assert Target.objects.values_list(*columns, "resolved_at").get() == counts
    Asset.objects.update(liveness="dead", checked_at=None, search_text="")
    replay.rebuild("example.com")
    assert Asset.objects.get(value="a.example.com").current_liveness == "live"
    assert search.at_address("192.0.2.1").count() == 4


def test_a_host_is_found_by_its_present_address_and_cname():
    def names(assets):
        return sorted(value.split(".")[0] for value in assets.values_list("value", flat=True))

    checked(dns={"a": PUBLIC, "b": {"a": ["192.0.2.10"], "cname": ["edge.cdn.test"]}, "c": PUBLIC})
    assert names(search.at_address("192.0.2.1")) == ["a", "c"]
    assert names(search.matching("EDGE.cdn", {})) == ["b"]
    checked(dns={"a": {"aaaa": ["2001:db8::1"]}, "b": PUBLIC, "c": NXDOMAIN})
    assert [names(search.at_address(each)) for each in ("192.0.2.1", "2001:db8::1")] == [["b"], ["a"]]
    assert [names(search.matching(each, {})) for each in ("edge.cdn", "b.example")] == [[], ["b"]]


@pytest.mark.parametrize("name", ["www", "@"])
@pytest.mark.parametrize(
    ("visits", "told"),
    [
        ([site(), site(title="Other", days_left=90), TIMEOUT, site(), site(403), site(404)], []),
        ([TIMEOUT, site()], []),
        ([site(403), site(scheme="http", https_cause="timeout"), site(403)], []),
        ([REFUSED, TIMEOUT, site(), site()], [("none", "HTTPS 200")]),
        ([None, site(401)], [("none", "HTTPS 401")]),
        ([site(403), TIMEOUT, site(502), site(204)], [("HTTPS 403", "HTTPS 204")]),
    ],
)
def test_a_site_that_appears_or_opens_up_is_changed(name, visits, told):
    for visit in visits:
        run = checked(sites={name: visit} if visit else {})
    changes = Change.objects.values_list("kind", "old__fields__Site", "new__fields__Site")
    assert list(changes) == [("changed", *each) for each in told]
    host = Target.objects.get() if name == "@" else Asset.objects.get()
    assert host.web == visits[-1] | {"checked_at": int(run.completed_at.timestamp())}


def test_a_site_is_no_change_in_the_first_answer_or_on_a_name_that_had_no_visit_for_another_reason(either_way):
    checked(dns={"www": NXDOMAIN, "failing": ERROR, "later": NXDOMAIN})
    recorded(crtsh="www failing later", web=[("hostname", "certified.example.com", None), ("site", WWW, site())])
    checked(sites=dict.fromkeys(("www", "failing", "certified"), site()))
    assert not Change.objects.exists()
    checked(dns={"later": PUBLIC}, sites={"later": site()})
    change = Change.objects.get(type="hostname")
    assert change.new["fields"] == {"DNS": "resolves", "Addresses": "192.0.2.1", "Site": "HTTPS 200"}


def test_another_registrar_or_a_lost_lock_is_changed_and_a_renewal_or_a_gap_is_not(either_way):
    for answer in (rdap(), rdap(days_left=700, registrar="EXAMPLE registrar."), rdap(registrar=None, statuses=[])):
        checked(crtsh="a b", **answer)
    assert not Change.objects.exists()
    for _ in range(2):
        checked(crtsh="a b", **(moved := rdap(registrar="Other Registrar", statuses=["active"])))
    assert Change.objects.values_list("kind", "value", "old__fields", "new__fields").get() == (
        "changed",
        "example.com",
        {"Registrar": "EXAMPLE registrar.", "Transfer lock": "on"},
        {"Registrar": "Other Registrar", "Transfer lock": "off"},
    )
    assert Target.objects.get().registration == moved["registration"]


def test_a_short_lived_certificate_is_not_always_expiring():
    checked(**web(days_left=5, days_old=1))
    assert open_problems() == []
    checked(**web(days_left=1, days_old=5))
    assert open_problems() == ["certificate-expiring www.example.com"]


def test_queries_do_not_grow_with_problems():
    def queries(target, count):
        checked(target, dns=dict.fromkeys(map(str, range(count)), PRIVATE))
        checked(target, dns=dict.fromkeys(map(str, range(count)), dangling("old.other.test")), signal=False)
        with CaptureQueriesContext(connections["runs"]) as captured:
            projection.project(target)
        return len(captured)

    assert queries("few.example", 2) == queries("many.example", 40)
    assert (len(open_problems()), Problem.objects.count()) == (42, 84)


def test_a_run_that_pacing_put_off_is_unanswered_only_once_the_source_has_been_asked():
    def follow_up(run, source, gave):
        return recorded(**{source: gave}, run={"id": follow_up_id(run.id, source), "retry_of": run.id})

    put_off, failed = Gave("", "rate-limited", "allowance"), FAILED["crtsh"]
    for _ in range(3):
        first = recorded(crtsh=put_off, otx=failed)
        follow_up(first, "otx", failed)
        follow_up(first, "crtsh", put_off)
    for _ in range(3):
        assert open_problems() == []
        asked = follow_up(recorded(crtsh=put_off, otx=failed), "crtsh", failed)
        follow_up(asked, "crtsh", failed)
    assert Problem.objects.get().evidence == "No source gave a usable answer in the last 3 runs of example.com."


def test_what_dns_recursive_finds_beneath_a_newly_known_name_is_no_newer_than_that_name(either_way):
    def found(*labels):
        return " ".join(f"{label}.example.com" for label in labels)

    recorded(crtsh="www", days_ago=2, **{"dns-recursive": ""})
    recorded(crtsh="www", otx="between", days_ago=1)
    beneath = found("api.www", "api.new", "api.old", "dev.api.old", "api.between")
    recorded(crtsh="www new", rapiddns="old", otx="between", **{"dns-recursive": beneath})
    kinds = {value.removesuffix(".example.com"): kind for value, kind in Change.objects.values_list("value", "kind")}
    assert kinds == dict.fromkeys(["new", "api.new", "api.www"], "new") | dict.fromkeys(
        ["api.old", "dev.api.old", "api.between"], "late"
    )
