import pickle
from importlib.metadata import version
from ipaddress import ip_network

import pytest

from runs.engine.config import EngineConfig, parse_allowance, parse_rate, read_secret
from runs.engine.messages import Rate
from runs.engine.setting_values import ConfigError

load = EngineConfig.from_environment


@pytest.fixture
def harvester_file(tmp_path):
    """Writes one of theHarvester's files, and gives the environment in which it is found."""

    def write(name, text, encoding="utf-8"):
        (tmp_path / ".theHarvester").mkdir(exist_ok=True)
        (tmp_path / ".theHarvester" / name).write_text(text, encoding)
        return {"HOME": str(tmp_path)}

    return write


def test_the_default_user_agent_names_this_release():
    assert load({}).user_agents == (f"HarvestView/{version('harvestview').rpartition('.')[0]}",)


def test_settings_are_read_and_survive_the_pipe():
    config = load(
        {
            "HARVESTVIEW_SOURCE_CRT_NAME_URL": "http://mirror.example/crt/",
            "HARVESTVIEW_SOURCE_CRT_NAME_RATE": "5 / Minute",
            "HARVESTVIEW_ALLOW_NETWORKS": "192.0.2.0/24, 2001:db8::1",
            "HARVESTVIEW_DNS_RESOLVERS": "192.0.2.53:5353,2001:db8::53,[2001:db8::53]:53",
            "HARVESTVIEW_USER_AGENTS": "One (a, b) | Two",
            "HARVESTVIEW_SITE_RATE": "unlimited",
            "HARVESTVIEW_DNS_RATE": "",
        }
    )
    assert pickle.loads(pickle.dumps(config)) == config
    assert (config.urls, config.rates) == (
        {"CRT_NAME": "http://mirror.example/crt"},
        {"CRT_NAME": Rate(5, 60)},
    )
    assert config.allow_networks == (ip_network("192.0.2.0/24"), ip_network("2001:db8::1/128"))
    assert len(config.dns_resolvers) == 3
    assert (config.user_agents, config.site_rate, config.dns_rate) == (
        ("One (a, b)", "Two"),
        None,
        Rate(100, 1),
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("HARVESTVIEW_SOURCE_CRTSH_RATE", "0/minute"),
        ("HARVESTVIEW_SOURCE_CRTSH_URL", "mirror.example"),
        ("HARVESTVIEW_SOURCE_CRTSH_URL", "https://mirror.example/?key=s3cret"),
        ("HARVESTVIEW_SOURCE_OTX_KEY", "s3cret\nmore"),
        ("HARVESTVIEW_SOURCE_OTX_KEY_FILE", "/no/such/file"),
        ("HARVESTVIEW_PROXIES", "ftp://amy:s3cret@192.0.2.1:21"),
        ("HARVESTVIEW_ALLOW_NETWORKS", "office"),
        ("HARVESTVIEW_DNS_RESOLVERS", "192.0.2.53:99999"),
        ("HARVESTVIEW_DNS_LABELS_FILE", "/no/such/file"),
        ("HARVESTVIEW_REQUEST_SECONDS", "0"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_repeating_a_secret(name, value):
    with pytest.raises(ConfigError, match=name) as error:
        load({name: value})
    assert "s3cret" not in str(error.value)


def test_a_bad_rate_says_how_to_write_one():
    with pytest.raises(ConfigError, match="like 5/minute"):
        parse_rate("5/week")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_secret_may_come_from_a_file_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "key").write_text("s3cret\r\n", encoding)
    assert load({"HARVESTVIEW_SOURCE_OTX_KEY_FILE": str(tmp_path / "key")}).keys == {"OTX": "s3cret"}


def test_a_secret_whose_encoding_would_be_a_guess_is_refused(tmp_path):
    (tmp_path / "key").write_text("s3crét", "cp1252")
    with pytest.raises(ConfigError, match="Save it as UTF-8"):
        read_secret({"KEY_FILE": str(tmp_path / "key")}, "KEY")


def test_an_empty_secret_file_is_refused(tmp_path):
    (tmp_path / "key").touch()
    with pytest.raises(ConfigError, match="is empty"):
        read_secret({"KEY_FILE": str(tmp_path / "key")}, "KEY")


def test_no_secret_shows_in_the_repr():
    names = ("HARVESTVIEW_PROXIES", "https_proxy", "HARVESTVIEW_SOURCE_OTX_URL", "HARVESTVIEW_SOURCE_OTX_KEY")
    assert "s3cret" not in repr(load(dict.fromkeys(names, "http://amy:s3cret@192.0.2.1")))


def test_theharvesters_keys_are_read_and_ours_come_first(harvester_file):
    environment = harvester_file(
        "api-keys.yaml",
        "apikeys:\n  censys: {token: t, organization_id: o}\n  github: {key: 0012}\n  brave:\n    key:\n"
        "  projectDiscovery: {key: p}\n  shodan: {key: theirs}\n  hunter: {key: null}\n  tomba:\n",
        "utf-8-sig",
    )
    config = load(environment | {"HARVESTVIEW_SOURCE_SHODAN_KEY": "ours"})
    assert config.keys == {"CENSYS": "t", "GITHUB_CODE": "0012", "PROJECTDISCOVERY": "p", "SHODAN": "ours"}
    assert config.organization_ids == {"CENSYS": "o"}


def test_theharvesters_proxies_are_read_without_the_placeholder(harvester_file):
    environment = harvester_file("proxies.yaml", "http:\n- ip:port\n- 192.0.2.50:3128\nsocks5:\n- 192.0.2.7:1080\n")
    assert load(environment).proxies == ("http://192.0.2.50:3128", "socks5h://192.0.2.7:1080")


@pytest.mark.parametrize("text", ["apikeys:\n  otx: {key: 's3cret\n", "a: " + "[" * 600, "- s3cret"], ids=len)
def test_a_broken_key_file_is_refused_without_quoting_it(harvester_file, text):
    with pytest.raises(ConfigError, match=r"api-keys\.yaml") as error:
        load(harvester_file("api-keys.yaml", text))
    assert "s3cret" not in str(error.value)


def test_an_allowance_takes_a_month_and_several_windows():
    config = EngineConfig.from_environment({"HARVESTVIEW_SOURCE_OTX_RATE": "15500/Month, 4/minute,500/day"})
    assert config.rates == {"OTX": (Rate(4, 60), Rate(500, 86_400), Rate(15_500, 31 * 86_400))}


@pytest.mark.parametrize("text", ["15,500/month", "4/day,5/day", "4/day,", "unlimited,4/day", "0/month"])
def test_an_allowance_that_is_unclear_is_refused(text):
    with pytest.raises(ConfigError, match=text):
        parse_allowance(text)


@pytest.mark.parametrize("text", ["5/month", "2/second,100/day"])
def test_the_pace_for_sites_is_one_rate_of_at_most_a_day(text):
    with pytest.raises(ConfigError, match="HARVESTVIEW_SITE_RATE"):
        EngineConfig.from_environment({"HARVESTVIEW_SITE_RATE": text})
