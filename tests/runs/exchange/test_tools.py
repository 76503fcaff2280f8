import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from harvestview.access.models import AuditEntry
from harvestview.lib.errors import BadFile, TooLarge
from runs.exchange.importing import import_stream
from runs.inventory.models import Asset, Change
from runs.inventory.replay import rebuild
from runs.models import Finding, Run
from runs.triage import profiles
from tests.support.evidence import recorded
from tests.support.evidence_files import IMPORTER, exported
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")


def load(text, target="example.com"):
    content = text if isinstance(text, bytes) else text.replace("~", "example.com").encode()
    return import_stream(io.BytesIO(content), "out.txt", IMPORTER, target=target)


def found():
    return {value.replace("example.com", "~") for value in Finding.objects.values_list("value", flat=True)}


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def event(kind, data, distance=0, key="data", **more):
    return {"type": kind, key: data, "scope_distance": distance} | more


AMASS = {"name": "a.~", "domain": "~", "addresses": [{"ip": "192.0.2.1", "asn": 64500}], "sources": ["DNS"]}
HARVESTED = {
    "cmd": "-b all -d ~",
    "hosts": ["*.~", "a.~:", "b.~:2001:db8::1", "c.~:192.0.2.1,192.0.2.2"],
    "ips": ["192.0.2.3"],
    "asns": ["AS64500"],
    "emails": ["ann@~", "bob@other.test"],
    "interesting_urls": ["https://a.~/in"],
    "shodan": [],
}
HARVESTED_VALUES = "a.~ b.~ c.~ 2001:db8::1 192.0.2.1 192.0.2.2 192.0.2.3 AS64500 ann@~ https://a.~/in"
# The tool, what it wrote, the values that are taken, and what is left out.
OUTPUTS = [
    ("name-list", "# ours\nA.~.\nb.~ # old\n~\nbücher.~\n", "a.~ b.~ xn--bcher-kva.~", {"target-itself": 1}),
    ("name-list", "a.~\n*.b.~\n_wildcard.c.~\n_dmarc.~\nnot~\n", "a.~", {"not-a-host": 3, "out-of-scope": 1}),
    ("subfinder", "a.~,[crtsh,otx]\nb.~,192.0.2.1,crtsh\n", "a.~ b.~ 192.0.2.1", {}),
    ("subfinder", "otx,192.0.2.1,a.~\n7,b.~,192.0.2.2,otx,2.3.2026 09:15:00", "a.~ b.~ 192.0.2.1 192.0.2.2", {}),
    ("name-list", "192.0.2.1,a.~", "a.~ 192.0.2.1", {}),
    ("subfinder", '"a.~";"192.0.2.1";"otx";\nb.~\t192.0.2.2\totx', "a.~ b.~ 192.0.2.1 192.0.2.2", {}),
    ("bbot", "Event type;Event data;Scope Distance\nDNS_NAME;a.~;0,0\nDNS_NAME;b.~;1,0", "a.~", {"out-of-scope": 1}),
    ("httpx", "URL,Status Code,A\nhttps://a.~,200,", "a.~ https://a.~", {}),
    ("subfinder", lines({"host": "a.~", "ip": "192.0.2.1", "source": "otx"}), "a.~ 192.0.2.1", {}),
    ("amass", "[Brute Forcing]  a.~ 192.0.2.1,2001:db8::1\nb.~ N/A\n", "a.~ b.~ 192.0.2.1 2001:db8::1", {}),
    ("amass", lines(AMASS, AMASS | {"name": "b.~", "addresses": None}), "a.~ b.~ 192.0.2.1", {}),
    ("amass", json.dumps({"domains": [{"domain": "~", "names": [AMASS]}]}, indent=2), "a.~ 192.0.2.1", {}),
    (
        "amass",
        "\x1b[92ma.~\x1b[0m (FQDN) --> cname_record --> cdn.test (FQDN)\n"
        "cdn.test (FQDN) --> a_record --> 192.0.2.9 (IPAddress)\n"
        "cdn.test (FQDN) --> ns_record --> b.~ (FQDN)\n"
        "b.~ (FQDN) --> a_record --> 192.0.2.1 (IPAddress)\n"
        "192.0.2.0/24 (Netblock) --> contains --> 192.0.2.8 (IPAddress)\n",
        "a.~ b.~ 192.0.2.1",
        {"out-of-scope": 1},
    ),
    (
        "httpx",
        "https://a.~:8443 [200] [c.~ [192.0.2.9]]\nhttp://b.~ [FAILED]\nhttp://192.0.2.8 [200]\n",
        "a.~ https://a.~:8443",
        {"unanswered": 1, "out-of-scope": 1},
    ),
    (
        "httpx",
        lines(
            {"url": "https://a.~:443", "host": "192.0.2.1", "status-code": 200, "cnames": ["c.~"]},
            {"url": "http://b.~", "host": "b.~", "host_ip": "192.0.2.2", "status_code": 403, "body": '"run_id":'},
            {"url": "http://d.~", "failed": True},
        ),
        "a.~ b.~ c.~ 192.0.2.1 192.0.2.2 https://a.~ http://b.~",
        {"unanswered": 1},
    ),
    (
        "httpx",
        "timestamp,url,body,a,status_code,failed\n"
        f'1,https://a.~,"{"x" * 200_000}\nz.~\n",[192.0.2.1 192.0.2.2],200,false\n'
        '2,https://b.~,,"[""192.0.2.3""]",200,false\n3,https://c.~,<nil>,null,0,true\n',
        "a.~ b.~ https://a.~ https://b.~ 192.0.2.1 192.0.2.2 192.0.2.3",
        {"unanswered": 1},
    ),
    (
        "dnsx",
        "a.~ [A] [192.0.2.1] [cdn] \nb.~ [c.~] \na.~ [TXT] [192.0.2.9]\nd.~ [NXDOMAIN]\ne.~ [NOERROR]\n",
        "a.~ b.~ c.~ e.~ 192.0.2.1",
        {"unanswered": 1},
    ),
    (
        "dnsx",
        lines(
            {
                "host": "a.~",
                "resolver": ["192.0.2.53:53"],
                "a": ["192.0.2.1", "192.0.2.9"],
                "all": ["a.~.\t60\tIN\tA\t192.0.2.1", "mx.other.test.\t60\tIN\tA\t192.0.2.9"],
            },
            {"host": "b.~", "status_code": "NXDOMAIN"},
            {"host": "c.~", "status_code": "NXDOMAIN", "cname": ["gone.test"]},
        ),
        "a.~ c.~ 192.0.2.1",
        {"unanswered": 1, "out-of-scope": 1},
    ),
    (
        "bbot",
        lines(
            event("SCAN", {"name": "weekly"}),
            event("DNS_NAME", "a.~", resolved_hosts=["192.0.2.1", "b.~"]),
            event("DNS_NAME_UNRESOLVED", {"DNS_NAME_UNRESOLVED": "c.~"}),
            event("OPEN_TCP_PORT", "d.~:443"),
            event("URL", {"url": "https://a.~/"}, key="data_json"),
            event("URL_UNVERIFIED", "https://a.~/guess"),
            event("EMAIL_ADDRESS", "ann@~"),
            event("IP_ADDRESS", "192.0.2.9", 1),
        ),
        "a.~ b.~ c.~ d.~ 192.0.2.1 https://a.~/ ann@~",
        {"out-of-scope": 1},
    ),
    (
        "bbot",
        "Event type,Event data,IP Address,Source Module,Scope Distance,Event Tags\r\n"
        'DNS_NAME,a.~,"192.0.2.1,192.0.2.2",crt,0,"a,b"\r\nDNS_NAME,b.~,,MX,1,\r\n',
        "a.~ 192.0.2.1 192.0.2.2",
        {"out-of-scope": 1},
    ),
    ("theharvester", json.dumps(HARVESTED), HARVESTED_VALUES, {"not-a-host": 1, "out-of-scope": 1}),
    ("theharvester", json.dumps(HARVESTED, indent=1), HARVESTED_VALUES, {"not-a-host": 1, "out-of-scope": 1}),
]


@pytest.mark.parametrize(("tool", "text", "values", "left_out"), OUTPUTS, ids=[each[0] for each in OUTPUTS])
def test_each_format_gives_the_targets_own_values(tool, text, values, left_out):
    result = load(text)
    assert (result.sources, result.left_out, result.unread_lines) == ([tool], left_out, 0)
    assert found() == set(values.split())
    assert sum(result.taken.values()) == Asset.objects.count() == len(values.split())
    assert Run.objects.get().executions.get().rejected == left_out


def test_outputs_that_were_joined_read_as_they_do_apart():
    result = load("  __ banner __\n[INF] Enumerating subdomains for ~\n" + "\n".join(each[1] for each in OUTPUTS))
    assert result.sources == sorted({each[0] for each in OUTPUTS})
    assert found() == {value for each in OUTPUTS for value in each[2].split()}
    assert (result.unread_lines, result.first_unread_line) == (2, 1)


@pytest.mark.parametrize(
    "saved",
    [
        "a.example.com\r\nb.example.com\r\n".encode("utf-16"),
        "a.example.com\rb.example.com\x1a".encode("utf-8-sig"),
        b'"a.example.com";;\n;;\n b.example.com,\n',
        b'["a.example.com",\n "b.example.com"]',
    ],
)
def test_a_list_as_people_save_it_reads_like_a_clean_one(saved):
    assert load(saved).unread_lines == 0
    assert found() == {"a.~", "b.~"}


def test_the_first_file_is_a_baseline_and_no_file_makes_anything_gone():
    load("a.~\nb.~")
    assert not Change.objects.exists()
    for _ in range(3):
        load("c.~")
    rebuild("example.com")
    assert list(Change.objects.values_list("kind", "value", "reason")) == [
        ("new", "c.example.com", "first reported by name-list")
    ]
    assert set(Asset.objects.values_list("state", flat=True)) == {"unconfirmed"}


def test_its_run_is_exported_as_evidence():
    (run_id,) = load("a.~").imported_run_ids
    assert load(exported(run_id)).skipped_run_ids == [run_id]


def test_without_a_target_names_go_to_every_known_target_above_them():
    recorded("example.com", crtsh="www")
    recorded("dev.example.com", crtsh="www")
    make_schedule(targets=["shop.test"])

    result = load("a.~\nci.dev.~\ncart.shop.test\nwww.stranger.test", target=None)
    assert (result.targets, result.left_out) == (["dev.example.com", "example.com", "shop.test"], {"out-of-scope": 1})
    assert set(Asset.objects.filter(sightings__has_key="name-list").values_list("target", "value")) == {
        ("example.com", "a.example.com"),
        ("example.com", "ci.dev.example.com"),
        ("dev.example.com", "ci.dev.example.com"),
        ("shop.test", "cart.shop.test"),
    }


def test_a_target_that_only_a_spreadsheet_has_given_is_known():
    profiles.describe({"example.com": profiles.ProfileRequest()}, IMPORTER)
    assert load("a.~", target=None).targets == ["example.com"]


@pytest.mark.parametrize(
    ("text", "target", "cause"),
    [
        ("type,value\n", "example.com", "It reads the output of subfinder, amass, httpx, dnsx or BBOT"),
        ("$TTL 60\nwww.~. IN A 192.0.2.1\n", "example.com", "A zone goes on its target's page"),
        (b"\x89PNG\r\n\x00\x00\xff", "example.com", "not one that HarvestView reads"),
        ('{"some": "thing"}', "example.com", "not one that HarvestView reads"),
        ("a.other.test\nb.other.test", "example.com", "nothing to take beneath example.com. Left out: 2 outside"),
        ("a.~", None, "beneath a known target. Name the target"),
        ('{\n"hosts": [\n"a.~",', "example.com", "The JSON that ends on line 3 cannot be read"),
        ('url,a,body,status_code\nhttp://a.~,,"cut,200\n', "example.com", "Line 2: the row is not valid CSV"),
    ],
)
def test_a_file_with_nothing_to_take_is_refused(text, target, cause):
    with pytest.raises(BadFile, match=cause):
        load(text, target)
    assert not Run.objects.exists()


def test_the_limits_are_those_of_jsonl(monkeypatch):
    with pytest.raises(TooLarge, match=r"Line 2 .* 16 MiB"):
        load("a.~\n" + "a" * 17 * 2**20)
    monkeypatch.setattr("runs.exchange.tools.importing.MAX_FINDINGS", 2)
    with pytest.raises(TooLarge, match="findings"):
        load("a.~\nb.~\nc.~")
    assert not Run.objects.exists()


TEXT = b"banner\na.example.com,[crtsh]\nb.other.test,[crtsh]\n"
WORDS = (
    "as subfinder, and took 1 hostname for example.com. Left out: 1 outside the target. "
    "Could not read 1 line, starting with line 1."
)


def test_through_the_api(api, viewer_api):
    assert viewer_api.post("/runs/import?target=example.com", TEXT, "text/plain").status_code == 403
    assert api.post("/runs/import?target=a%20b", TEXT, "text/plain").status_code == 422
    reply = api.post("/runs/import?filename=s.txt&target=Example.com", TEXT, "text/plain")
    assert reply.status_code == 201
    assert reply.json() == {
        "filename": "s.txt",
        "imported_run_ids": [str(Run.objects.get().id)],
        "skipped_run_ids": [],
        "targets": ["example.com"],
        "sources": ["subfinder"],
        "taken": {"hostname": 1},
        "left_out": {"out-of-scope": 1},
        "unread_lines": 1,
        "first_unread_line": 1,
    }
    assert WORDS in AuditEntry.objects.get(action="imported", door="api").detail


def test_through_the_page(operator):
    def upload(target):
        fields = {"file": SimpleUploadedFile("s.txt", TEXT), "target": target}
        return operator.post(reverse("exchange:import"), fields, follow=True).text

    assert "is not a target" in upload("a b")
    assert WORDS in upload("example.com")


def test_through_the_command_from_standard_input(harvestview, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT)))
    assert "is not a target" in harvestview("runs", "import", "-", "--target", "a b").err
    assert WORDS in harvestview("runs", "import", "-", "--target", "example.com").out


def test_what_a_later_file_adds_is_new_even_beside_many_old_names():
    recorded(crtsh="a b c d")
    load("a.~")
    load("b.~\nc.~\nd.~\ne.~")
    assert list(Change.objects.values_list("kind", "value")) == [("new", "e.example.com")]
