import csv
import io
import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from harvestview.access.models import AuditEntry
from harvestview.lib.errors import BadFile, Invalid, TooLarge
from runs.exchange.zones.importing import replace_zone
from runs.inventory import slices, zones
from runs.inventory.models import Asset, Change, Target
from runs.inventory.replay import rebuild
from runs.inventory.retention import prune_runs
from runs.models import Run
from tests.support.checked import checked, open_problems, up
from tests.support.evidence import Gave, recorded
from tests.support.evidence_files import IMPORTER, exported, imported

pytestmark = pytest.mark.django_db(databases="__all__")

SOA = "SOA ns.host.test. admin.host.test. 1 2 3 4 5"


def upload(text, target="example.com"):
    text = text if isinstance(text, str | bytes) else json.dumps(text)
    content = text if isinstance(text, bytes) else text.replace("~", "example.com").encode()
    return replace_zone(target, content, "db.zone", IMPORTER)


def listing(labels):
    return f"@ {SOA}\n" + "".join(f"{label} A 192.0.2.1\n" for label in labels.split())


def labels(**conditions):
    values = Asset.objects.filter(type="hostname", **conditions).values_list("value", flat=True)
    return {value.removesuffix(".example.com") for value in values}


def changes():
    return sorted((kind, value.partition(".")[0]) for kind, value in Change.objects.values_list("kind", "value"))


BIND = """\
$TTL 1h
@ IN SOA ns admin ( 1 ; serial
        2h 15m 2w 5m )
  NS ns.host.test.
www IN 300 A 192.0.2.1
    300 IN AAAA 2001:db8::1
_dmarc TXT "v=DMARC1; (p=none" ; a comment
*.dev CNAME www
lab NS ns.host.test.
$GENERATE 8-12/4 node${1,2} A 192.0.2.$
$ORIGIN eu
Shop CNAME shops.vendor.test.
"""
# What a provider gives, and the hostnames, wildcards and delegations in it.
ZONES = {
    "bind": (BIND, "www lab node09 node13 shop.eu", "*.dev", "lab"),
    "indented, from Windows": (
        "".join(f"  {line}\r\n" for line in BIND.splitlines()).encode("utf-16"),
        "www lab node09 node13 shop.eu",
        "*.dev",
        "lab",
    ),
    "dig": (f"; <<>> DiG 9 <<>> axfr ~\n~. 60 IN {SOA}\na.~. 60 IN A 192.0.2.1\n~. 60 IN {SOA}\n", "a", "", ""),
    "cloudflare": (
        f"\ufeff;; Domain: ~.\n~ 1 IN {SOA}\n~. 1 IN CNAME b.test.\n~. 1 IN MX 1 b.test.\n"
        f'a.~. 1 IN A 192.0.2.1 ; cf_tags=cf-proxied:true\nb.~. 1 IN TXT "{"x" * 300}"\n',
        "a b",
        "",
        "",
    ),
    "coloured": ("\x1b[32ma\x1b[0m A 192.0.2.1", "a", "", ""),
    "from a wiki": ('```json\n// ours\n[{"name": " a.~ ", "type": "NS "}]\n```', "a", "", "a"),
    "older cloudflare": (f"$ORIGIN .\n@ 1 IN {SOA}\na.~ 1 IN A 192.0.2.1", "a", "", ""),
    "godaddy": ("a 1 IN A WebsiteBuilder Site\nB 1 IN CNAME @\n_sip._tls.@ 1 IN SRV 1 1 1 c", "a b", "", ""),
    "pseudo-types": ("a ALIAS x.test.\nb ANAME x.\nc URL https://x.test/\nd 1 AWS ALIAS A x. Z0", "a b c d", "", ""),
    "route 53": (
        {
            "ResourceRecordSets": [
                {"Name": "\\052.~.", "Type": "A", "AliasTarget": {}},
                *({"Name": "a.~.", "Type": "A", "SetIdentifier": name} for name in "xy"),
            ],
            "IsTruncated": False,
        },
        "a",
        "*",
        "",
    ),
    "cloudflare's api": (
        {"result": [{"name": "a.~", "type": "NS"}], "result_info": {"total_pages": 1, "total_count": 1}},
        "a",
        "",
        "a",
    ),
    "azure": ([{"name": "a", "fqdn": "a.~.", "type": "Microsoft.Network/dnszones/NS"}], "a", "", "a"),
    "azure's api": ({"value": [{"name": "a", "type": "M/dnszones/A", "properties": {"fqdn": "a.~."}}]}, "a", "", ""),
    "gcloud": ([{"kind": "dns#resourceRecordSet", "name": "a.~.", "type": "A", "routingPolicy": {}}], "a", "", ""),
}


@pytest.mark.parametrize("kind", ZONES)
def test_each_format_gives_its_names(kind):
    text, *expected = ZONES[kind]
    result = upload(text)
    others = ({name.removesuffix(".example.com") for name in names} for names in (result.wildcards, result.delegations))
    assert [labels(), *others] == [set(names.split()) for names in expected]
    assert (result.skipped, Asset.objects.count()) == ([], result.hostnames)


def test_each_record_that_is_skipped_is_accounted_for(tmp_path, operator):
    (other := tmp_path / "more.zone").write_text("secret A 192.0.2.1\n")
    result = upload(
        f'a A 192.0.2.1\n$INCLUDE {other}\nb TXT "open\nc WHAT x\nd A nowhere\ne\nf.other.test. A 192.0.2.1\n'
        "g..h A 192.0.2.1\n$GENERATE 5-1 i$ A 192.0.2.1\nj TXT )\nz A 192.0.2.1"
    )
    assert labels() == {"a", "z"}
    assert [each.place for each in result.skipped] == [f"line {number}" for number in range(2, 11)]
    timeline = operator.get(reverse("runs:timeline", args=[result.run_id])).text
    assert "Skipped line 2: $INCLUDE is never followed" in timeline
    assert "Skipped line 7: f.other.test is outside example.com." in timeline


RECORDS = [{"name": "a.~", "type": "A"}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ({"ResourceRecordSets": RECORDS, "IsTruncated": True}, "truncated"),
        ({"ResourceRecordSets": RECORDS, "NextToken": "x"}, "truncated"),
        ({"result": RECORDS, "result_info": {"total_pages": 2}}, "truncated"),
        ({"result": RECORDS, "result_info": {"total_pages": 2, "total_count": 2}}, "truncated"),
        ({"value": RECORDS, "nextLink": "x"}, "truncated"),
        ({"rrsets": RECORDS, "nextPageToken": "x"}, "truncated"),
        ({"Changes": []}, "a request to change a zone"),
        ('[{"name": "a.~", "ty', "starts as JSON, but cannot be read"),
        ("; <<>> DiG 9 <<>> axfr ~\n; Transfer failed.\n", "not a whole zone transfer"),
        (f"; <<>> DiG 9 <<>> axfr ~\n~. {SOA}\na.~. A 192.0.2.1\n", "not a whole zone transfer"),
        ("a A 192.0.2.1\nb TXT ( x\nc A 192.0.2.1", "bracket on line 2 is never closed"),
        ("", "has no DNS records"),
        ("a.~\nb.~\n", "has no DNS records"),
        (b"\x89PNG\r\n\x00\xff", "has no DNS records"),
        (f"other.test. {SOA}\nwww A 192.0.2.1", "the zone of other.test, not of example.com"),
        (f"other.test {SOA}\nwww A 192.0.2.1", "the zone of other.test, not of example.com"),
        (f"dev.~. {SOA}\nwww A 192.0.2.1", "the zone of dev.example.com, not of example.com"),
        ("; Domain: other.test\nwww A 192.0.2.1", "no record at or beneath example.com"),
    ],
)
def test_a_file_that_is_not_the_whole_zone_is_refused(text, cause):
    with pytest.raises(BadFile, match=cause):
        upload(text)
    assert not Run.objects.exists()


def test_an_endless_name_is_not_multiplied():
    result = upload(f"$ORIGIN {'a' * 5000}\n$GENERATE 1-60000 {'b' * 5000}$ A 192.0.2.1\nc A 192.0.2.1")
    assert ([each.reason for each in result.skipped], labels()) == (["its name is too long"] * 2, {"c"})


def test_limits_are_named(monkeypatch):
    with pytest.raises(TooLarge, match=r"line 1, \$GENERATE makes more than the limit of 65,536"):
        upload("$GENERATE 0-4294967295 a$ A 192.0.2.1")
    with pytest.raises(TooLarge, match="16 MiB"):
        upload(b"\n" * (17 << 20))
    with pytest.raises(Invalid, match="only a domain has a zone"):
        upload(listing("a"), "192.0.2.1")
    monkeypatch.setattr("runs.exchange.zones.importing.MOST_RECORDS", 2)
    with pytest.raises(TooLarge, match="2 records"):
        upload(listing("a b"))


def test_a_parents_zone_will_do_unless_it_delegates_the_target():
    assert upload(f"~. {SOA}\na.dev A 192.0.2.1\nb A 192.0.2.1", "dev.example.com").hostnames == 1
    with pytest.raises(BadFile, match=r"delegates dev\.example\.com"):
        upload(f"~. {SOA}\ndev NS ns.host.test.", "dev.example.com")


@pytest.fixture(params=[False, True], ids=["whole", "in slices"])
def either_way(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(slices, "SIZE", 2)


COVERING = listing("www *.dev a.eu.dev") + "lab NS ns.host.test.\n*.mail MX 1 www\n_dmarc TXT x\n"
ACCOUNTED_FOR = "www _dmarc x.dev y.x.dev a.eu.dev lab deep.x.lab"
LACKING = "stray x.www dev eu.dev b.eu.dev x.mail"


def reported(names):
    recorded(otx=" ".join(f"{name}.example.com" for name in names.split()))


@pytest.mark.usefixtures("either_way")
def test_in_zone_allows_for_wildcards_and_delegations_whichever_comes_first():
    reported("www x.dev stray eu.dev")
    assert labels(in_zone=None) == labels()
    upload(COVERING)
    reported(f"{ACCOUNTED_FOR} {LACKING}")
    assert (labels(in_zone=True), labels(in_zone=False)) == (set(ACCOUNTED_FOR.split()), set(LACKING.split()))
    result = upload(listing("stray"))
    assert (labels(in_zone=True), result.added, result.removed) == ({"stray"}, 1, 3)


@pytest.mark.usefixtures("either_way")
def test_a_zone_is_a_witness_that_is_never_doubted():
    many = " ".join(f"h{number}" for number in range(12))
    upload(listing(f"kept live {many}"))
    checked(dns={"@": up(), "live": {"a": ["192.0.2.1"]}})
    assert changes() == []
    upload(listing("kept fresh"))
    assert changes() == [("new", "fresh")]
    upload(listing("kept fresh"))
    assert changes() == sorted([("new", "fresh"), *(("gone", name) for name in many.split())])
    assert labels(state="present") == {"kept", "fresh", "live"}


def test_an_upload_is_no_check_of_the_target():
    for _ in range(3):
        recorded(crtsh=Gave("", "failed", "http-500"))
    before = open_problems()
    upload(listing("a"))
    imported(b"b.example.com")
    assert before
    assert open_problems() == before
    assert Target.objects.values_list("complete_at", "answered_at").get() == (None, None)


def test_pruning_and_rebuilding_keep_the_current_zone():
    upload(listing("old"))
    current = upload(COVERING).run_id
    reported("x.dev stray")
    assert sum(prune_runs(timezone.now() + timedelta(days=1))) == 2
    assert Run.objects.get().id == current
    Asset.objects.all().delete()
    rebuild("example.com")
    reported("y.dev other")
    assert labels(in_zone=False) == {"old", "stray", "other"}
    assert {"x.dev", "y.dev", "www"} <= labels(in_zone=True)


def test_its_export_is_plain_evidence_elsewhere():
    content = exported(upload(listing("a")).run_id)
    Run.objects.all().delete()
    rebuild("example.com")
    imported(content)
    assert (zones.current("example.com"), labels(in_zone=None)) == (None, {"a"})


def test_through_the_api_and_the_commands(api, viewer_api, viewer, harvestview, tmp_path):
    reported("stray")
    assert viewer_api.put("/targets/example.com/zone", listing("a").encode(), "text/dns").status_code == 403
    assert api.put("/targets/a%20b/zone", listing("a").encode(), "text/dns").status_code == 422
    assert api.put("/targets/example.com/zone", b"no", "text/dns").status_code == 400
    reply = api.put("/targets/Example.com/zone", listing("a").encode(), "application/x-www-form-urlencoded")
    assert (reply.status_code, reply.json()["hostnames"]) == (200, 1)
    assert AuditEntry.objects.filter(action="uploaded", door="api", name="example.com").exists()
    for wanted, value in ((True, "a.example.com"), (False, "stray.example.com")):
        query = {"in_zone": str(wanted).lower()}
        assert [(each["value"], each["in_zone"]) for each in viewer_api.get("/assets", query).json()] == [
            (value, wanted)
        ]
        assert harvestview("assets", "--names", "--in-zone", query["in_zone"]).out == f"{value}\n"
        table = viewer.get(reverse("inventory:download", args=["csv"]), query).getvalue().decode("utf-8-sig")
        assert [(row["value"], row["in_zone"].lower()) for row in csv.DictReader(io.StringIO(table))] == [
            (value, query["in_zone"])
        ]

    (tmp_path / "db").write_text(listing("stray") + "oops\n")
    assert harvestview("estate", "zone", "example.com", "db").out == (
        "The zone has 1 hostname, 0 wildcards and 0 delegations. Since the zone before it: 1 added, 1 removed. "
        "1 record of the file could not be taken.\nSkipped line 3: it lacks a type or data.\n"
    )


def test_the_targets_page_takes_a_zone_and_shows_the_live_names_that_it_lacks(operator, viewer):
    def send(client, text):
        file = SimpleUploadedFile("<b>.zone", text.encode())
        return client.post(reverse("exchange:zone", args=["example.com"]), {"file": file}, follow=True)

    reported("www x.dev stray dead")
    checked(dns={"@": up(), **{f"{name}.example.com": {"a": ["192.0.2.1"]} for name in ("www", "x.dev", "stray")}})
    assert send(viewer, COVERING).status_code == 403
    assert "has no DNS records" in send(operator, "no").text
    assert "Replace the zone" in send(operator, COVERING).text
    page = viewer.get(reverse("inventory:target", args=["example.com"]))
    assert [asset.value for asset in page.context["zone"].lacking] == ["stray.example.com"]
    assert "1 live name that the zone lacks" in page.text
    assert "&lt;b&gt;.zone" in page.text
    assert "Replace the zone" not in page.text
