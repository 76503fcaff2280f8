"""Installs HarvestView in a clean environment and has it do the main job, away from the checkout.

python -m tests.wheel_trial                      # builds a wheel, and installs that
python -m tests.wheel_trial git+file:///path     # installs this instead
"""

import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.cluster.test_serve import assert_does_the_main_job
from tests.support.installation import ROOT, Installation

UV = Path(sys.executable).with_name("uv")


def build(folder):
    subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    packages = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packages == {"harvestview", "runs", "schedules"}, packages
    assert "runs/engine/dns/takeover-services.json" in zipfile.ZipFile(wheel).namelist()
    return wheel


def sign_up(site, link):
    form = site.session.get(link)
    fields = {"username": "first", "password1": "correct horse battery", "password2": "correct horse battery"}
    fields["csrfmiddlewaretoken"] = re.search('name="csrfmiddlewaretoken" value="(.*?)"', form.text)[1]
    assert "Overview" in site.session.post(link, fields).text


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package = sys.argv[1] if sys.argv[1:] else build(folder)
        subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, folder / "venv"], check=True)
        subprocess.run([UV, "pip", "install", "--quiet", "--python", folder / "venv", package], check=True, cwd=folder)
        with Installation(migrated=False, program=[folder / "venv/bin/harvestview"], PYTHONPATH="") as site:
            server = site.serve()
            sign_up(site, server.first_account_url)
            assert_does_the_main_job(site)
            for path in ("", "schedules/", "schedules/new/", "runs/", "assets/", "sources/", "admin/", "docs"):
                page = site.session.get(f"{site.url}/{path}", allow_redirects=False)
                assert page.status_code == 200, (path, page.status_code)
                for asset in re.findall('"(/static/.*?)"', page.text):
                    assert site.session.get(site.url + asset).status_code == 200, asset
            assert server.stop() == 0
    print("The installed package does the main job.")


if __name__ == "__main__":
    main()
