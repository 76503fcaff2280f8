"""The product's settings, in a throwaway data folder and deaf to the developer's own configuration."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith(("HARVESTVIEW_", "THEHARVESTER_")) and not _name.startswith("HARVESTVIEW_TEST_"):
        del os.environ[_name]

_home = os.environ["HARVESTVIEW_HOME"] = tempfile.mkdtemp(prefix="harvestview-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from harvestview import environment  # noqa: E402
from harvestview.settings import *  # noqa: E402, F403
from harvestview.settings import DATABASES  # noqa: E402

for _alias, _database in DATABASES.items():
    if os.environ.get("HARVESTVIEW_TEST_DATABASE") == "postgresql":
        _url = os.environ["HARVESTVIEW_TEST_POSTGRES_URL"]
        DATABASES[_alias] = environment.database_at(_url, named_by="HARVESTVIEW_TEST_POSTGRES_URL")
        DATABASES[_alias]["TEST"] = {"NAME": f"test_{_alias}_{os.getpid()}", "DEPENDENCIES": []}
    else:
        _database["TEST"] = {"NAME": _database["NAME"], "DEPENDENCIES": []}
        _database["OPTIONS"]["init_command"] = "PRAGMA synchronous=OFF"

# Finds a static file when it is asked for, where each test client would otherwise first list them all.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
