import pytest

from runs.engine.dns.services import claimable_service, is_harmless


@pytest.mark.parametrize(
    ("chain", "expected"),
    [
        (["shop.azurewebsites.net"], ("Microsoft Azure", True)),
        (["alias.example.com", "shop.eu-west-1.elasticbeanstalk.com"], ("AWS/Elastic Beanstalk", True)),
        (["docs.github.io"], ("GitHub Pages", False)),
        (["blog.ghost.io", "ghost.map.fastly.net"], ("Ghost", False)),
        (["files.s3.amazonaws.com"], ("AWS/S3", False)),
        (["shop.trafficmanager.net", "gone.example.com"], None),
        (["front.eu-west-1.elb.amazonaws.com"], None),
        (["front.elb.eu-west-1.amazonaws.com"], None),
        (["help.zendesk.com"], None),
        (["notazurewebsites.net"], None),
        (["github.io.example.com"], None),
        ([], None),
    ],
)
def test_a_chain_is_matched_to_the_service_at_which_others_can_claim_it(chain, expected):
    service = claimable_service(chain)
    assert (service and (service.name, service.nxdomain)) == expected


@pytest.mark.parametrize(
    ("label", "end", "expected"),
    [
        ("selector2._domainkey", "selector2.mail.example", True),
        ("_acme-challenge.www", "validation.example", True),
        (f"_{'0a' * 16}", "_1b.validation.example", True),
        ("cdn", "d111.cloudfront.net", True),
        ("old", "parked.invalid", True),
        ("cdn", "notcloudfront.net", False),
        ("_dmarc", "reports.example", False),
        ("shop", "shop.azurewebsites.net", False),
    ],
)
def test_only_some_kinds_of_dangling_name_are_harmless(label, end, expected):
    assert is_harmless(f"{label}.example.com", [end]) is expected
