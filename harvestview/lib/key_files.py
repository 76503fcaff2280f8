"""A random key that is kept in a file."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def create(path: Path) -> None:
    """Only its owner may read it. Linking a finished file into place lets two first starts agree on one whole key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, path)
