import json
import re
import sys

import pytest

from tests.support.installation import Installation
from tests.support.people import make_user
from tests.upgrades.folders import DATABASES, FOLDERS, PASSWORD, STILL, answers, load
from tests.upgrades.interfaces import describe

RELEASES = sorted(folder.name for folder in FOLDERS.iterdir())


def as_far_as(then, now):
    """`now` without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: as_far_as(then[name], value) for name, value in now.items() if name in then}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(as_far_as, then, now))
    return now


def program_at(moment):
    """Checks lapse with time alone, so a folder gives its saved answers only on the day it was saved."""
    return [
        sys.executable,
        "-c",
        f"import time_machine; time_machine.travel({moment}).start(); import harvestview.__main__",
    ]


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_data_folder_opens_whole(release):
    saved = json.loads((FOLDERS / release / "answers.json").read_text())
    program = program_at(saved["at"]) if "at" in saved else None
    with Installation(
        migrated=False, program=program, HARVESTVIEW_ENCRYPTION_KEY=saved.get("encryption_key", "")
    ) as site:
        site.home.mkdir()
        for name in DATABASES:
            load((FOLDERS / release / f"{name}.sql").read_text(), site.home / f"{name}.sqlite")
        site.serve(**STILL)
        site.session.headers["X-API-Key"] = saved["key"]
        assert as_far_as(saved["answers"], answers(site)) == saved["answers"]

        site.command("rebuild").check_returncode()
        for path in saved["answers"].keys() & {"/assets", "/changes", "/problems?state=all", "/targets"}:
            assert as_far_as(saved["answers"][path], site.api("GET", path)) == saved["answers"][path]

        form = site.session.get(f"{site.url}/alerts/")
        token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', form.text)[1]
        alerts = site.session.post(form.url, {"username": "demo", "password": PASSWORD, "csrfmiddlewaretoken": token})
        assert "Security team" in alerts.text
        assert "Shops, daily with DNS" in site.session.get(f"{site.url}/audit/").text


@pytest.mark.django_db(databases="__all__")
@pytest.mark.parametrize("release", RELEASES)
def test_every_route_parameter_flag_and_name_of_a_release_is_still_there(release):
    released = _with_a_line_for_each_admin_app((FOLDERS / release / "interfaces.txt").read_text().splitlines())
    assert sorted(released - _with_a_line_for_each_admin_app(describe(make_user("administrator")))) == []


def _with_a_line_for_each_admin_app(lines):
    """Django lists them all in one pattern, which a further app lengthens."""
    found = set()
    for line in lines:
        apps = re.search(r"(?<=<app_label>)[\w|]+(?=\))", line)
        found |= {line.replace(apps[0], app) for app in apps[0].split("|")} if apps else {line}
    return found
