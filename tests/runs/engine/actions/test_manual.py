import re
from pathlib import Path

from runs.engine import actions

MANUAL = Path(__file__).parents[4] / "docs" / "actions.md"


def test_the_manual_lists_every_action_as_it_is_declared_and_links_to_its_section():
    text = MANUAL.read_text()
    rows = re.findall(r"^\| \[`([a-z-]+)`\]\((.+?)\) \| `(\w+)` \| (P\d) \|", text, re.MULTILINE)
    declared = [(each.name, each.switch, each.activity) for each in actions.registry().values()]
    assert sorted((name, switch, activity) for name, _, switch, activity in rows) == sorted(declared)
    for _, link, _, _ in rows:
        assert f"\n## {link[1:]}\n" in text if link[0] == "#" else MANUAL.with_name(link.partition("#")[0]).exists()


def test_the_manual_names_every_option_of_every_action():
    declared = {name for each in actions.registry().values() for name in each.options.model_fields}
    assert declared - set(re.findall(r"`(\w+)`", MANUAL.read_text())) == set()


def test_the_manual_says_which_actions_need_hostnames():
    sentence = MANUAL.read_text().partition(" cannot be combined with")[0].rpartition("\n\n")[2]
    declared = {each.name for each in actions.registry().values() if not each.allows_no_hosts}
    assert set(re.findall(r"`(.+?)`", sentence)) == declared
