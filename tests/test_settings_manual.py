import re
from pathlib import Path

from runs.engine.config import _SOURCE_SETTING

ROOT = Path(__file__).parents[1]


def test_the_manual_has_a_row_for_every_setting_and_no_other():
    rows = re.findall(r"^\| `(HARVESTVIEW_[\w<>]+)`", (ROOT / "docs/settings.md").read_text(), re.MULTILINE)
    documented = set(rows)
    assert len(rows) == len(documented)
    files = [path for package in ("harvestview", "runs", "schedules") for path in (ROOT / package).rglob("*.py")]
    used = {name for path in files for name in re.findall(r"\bHARVESTVIEW_(?!SOURCE_)[A-Z_]+", path.read_text())}
    used |= {f"HARVESTVIEW_SOURCE_<NAME>_{suffix}" for suffix in re.findall(r"(?<=[(|])\w+", _SOURCE_SETTING.pattern)}
    # The manual says once that any secret may come from a file.
    from_files = {f"{name}_FILE" for name in used}
    assert documented - from_files == used - from_files
