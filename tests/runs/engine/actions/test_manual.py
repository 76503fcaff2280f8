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
