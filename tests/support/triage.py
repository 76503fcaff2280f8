"""One of everything that people can say, on a running installation that has found www.example.com."""

from tests.support.installation import wait_for


def say_everything(installation):
    assets = wait_for(lambda: installation.api("GET", "/assets?q=www.example.com&type=hostname"))
    installation.api("POST", "/assets/review", {"assets": assets, "verdict": "investigate", "note": "Whose?"})
    installation.api("PATCH", "/targets/example.com", {"owner": "Zoë", "tags": ["shop"], "note": "Ours"})
    installation.api("POST", "/mutes", {"pattern": "pr-*", "until": "2100-01-01T00:00Z"})
    channel = ("team", "http://127.0.0.1/unused", "--kind", "webhook", "--tags", "shop", "--weekly-report")
    assert installation.command("channels", "add", *channel).returncode == 0
    said = what_was_said(installation)
    assert all(said)
    return said


def what_was_said(installation):
    paths = ("/assets?review=investigate", "/targets?tag=shop&owner=Zoë", "/mutes", "/channels")
    return [installation.api("GET", path) for path in paths]
