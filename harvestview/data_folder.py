"""The data folder, and the secret key that is kept in it."""

import stat
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from harvestview.lib import key_files


def prepare(folder: Path) -> Path:
    """Makes `folder` if need be, and closes it to other users."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = folder.stat().st_mode
        if mode & stat.S_ISVTX:
            raise ImproperlyConfigured(
                f"The data folder {folder} is shared by every user. Set HARVESTVIEW_HOME to a folder of its own."
            )
        if mode & 0o077:
            folder.chmod(0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used ({error.strerror}). "
            "Set HARVESTVIEW_HOME to a folder that this user owns."
        ) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if path.is_symlink():
        raise ImproperlyConfigured(f"{path} is a symbolic link. Use HARVESTVIEW_SECRET_KEY_FILE instead.")
    try:
        if not path.exists():
            key_files.create(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The secret key {path} cannot be used ({error.strerror}). Check who owns it, and the free space."
        ) from None
    if not key:
        raise ImproperlyConfigured(f"The secret key {path} is empty. Restore it, or delete it to get a new one.")
    return key
