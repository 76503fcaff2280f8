"""Secrets at rest. An `Encrypted` field holds them in the clear in Python, and as Fernet tokens in its column."""

import hashlib
import hmac
import logging
import os
import re
from base64 import urlsafe_b64encode
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from cryptography.fernet import Fernet, InvalidToken
from django.apps import apps
from django.conf import settings
from django.db import connections, models, router
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast

from harvestview.lib import key_files
from harvestview.lib.bulk import chunks
from harvestview.lib.decoding import decode
from harvestview.lib.errors import Unavailable

logger = logging.getLogger(__name__)

_PREFIX = "encrypted.1:"
_TOKEN = re.compile(rf"{re.escape(_PREFIX)}gAAAA[\w=-]+")

Change = Callable[[str], str]
_Row = TypeVar("_Row", bound=models.Model)


class BadKey(Unavailable):
    remedy = (
        "Set HARVESTVIEW_ENCRYPTION_KEY to the installation's key, or copy its encryption-key file into the data "
        "folder. Nothing has been lost. If the key is gone for good, run `harvestview forget_secrets`."
    )

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} {self.remedy}")
        self.cause = cause


class Encrypted(models.Field):  # type: ignore[type-arg]
    # What `forget_unreadable` leaves in a secret's place.
    forgotten = ""

    def each_secret(self, value: Any, change: Change) -> Any:
        """`value`, with each secret in it changed."""
        return change(value) if isinstance(value, str) and value else value

    def get_db_prep_save(self, value: Any, connection: BaseDatabaseWrapper) -> Any:
        return super().get_db_prep_save(self.encrypted(value), connection)

    def from_db_value(self, value: Any, expression: Any, connection: BaseDatabaseWrapper) -> Any:
        return self.each_secret(value, decrypt)

    def encrypted(self, value: Any) -> Any:
        # A secret under a second key would leave the installation with none that reads them all.
        cipher = cache(lambda: _cipher(ensure_key()))
        return self.each_secret(value, lambda secret: _PREFIX + cipher().encrypt(secret.encode()).decode())


class EncryptedText(Encrypted, models.TextField):  # type: ignore[type-arg]
    pass


def key_file() -> Path:
    return Path(settings.HOME, "encryption-key")


def current_key() -> str:
    """Empty if this machine has none."""
    try:
        return str(settings.ENCRYPTION_KEY or decode(key_file().read_bytes()).strip())
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadKey(f"The encryption key {key_file()} cannot be read ({error.strerror}).") from None


def ensure_key() -> str:
    """The key that reads the stored secrets. One is generated only while there are none."""
    check_key()
    if not (settings.ENCRYPTION_KEY or os.path.lexists(key_file())):
        key_files.create(key_file())
        if any(database.vendor != "sqlite" for database in connections.all()):
            logger.warning("A new encryption key is in %s. Keep it, and give it to every machine.", key_file())
    if not (key := current_key()):
        raise BadKey(f"The encryption key {key_file()} is empty. Delete the file to get a new key.")
    return key


def check_key() -> None:
    """Raises `BadKey` unless this machine can read what is stored."""
    for field in _fields():
        holding_secrets(field.model, field.name).values_list(field.name).first()


def decrypt(token: str) -> str:
    if not (key := current_key()):
        raise BadKey(f"Secrets are stored encrypted, but the encryption key {key_file()} is missing or empty.")
    try:
        return _cipher(key).decrypt(token.removeprefix(_PREFIX)).decode()
    except (InvalidToken, ValueError):
        place = "HARVESTVIEW_ENCRYPTION_KEY" if settings.ENCRYPTION_KEY else key_file()
        raise BadKey(f"The encryption key in {place} is not the one that the stored secrets need.") from None


def keyed_digest(text: str) -> str:
    """For text that holds a secret, against which a plain hash would let anyone test guesses."""
    return hmac.new(ensure_key().encode(errors="surrogateescape"), text.encode(), "sha256").hexdigest()


def holding_secrets(model: type[_Row], column: str) -> models.QuerySet[_Row]:
    """The rows with a secret in that column, which is `stored` as its raw text. It takes no key to find them."""
    rows: models.QuerySet[_Row] = model._base_manager.annotate(stored=Cast(column, models.TextField()))
    return rows.filter(stored__contains=f"{_PREFIX}gAAAA")


def forget_unreadable() -> Counter[str]:
    """Removes each secret that this machine's key does not read, and counts the rows by their model's name."""

    def kept(token: str, otherwise: str) -> str:
        try:
            decrypt(token)
        except BadKey:
            return otherwise
        return token

    current_key()  # A file that is there but cannot be opened is no lost key.
    rows: dict[str, set[object]] = defaultdict(set)
    for field in _fields():
        for pk, stored in list(holding_secrets(field.model, field.name).values_list("pk", "stored")):
            text = _TOKEN.sub(lambda match: kept(match[0], field.forgotten), stored)  # noqa: B023
            if text != stored:
                field.model._base_manager.filter(pk=pk).update(**{field.name: RawSQL("%s", [text])})
                rows[str(field.model._meta.verbose_name)].add(pk)
    return Counter({name: len(pks) for name, pks in rows.items()})


def encrypt_column(editor: BaseDatabaseSchemaEditor, model: Any, column: str, field: Encrypted) -> list[Any]:
    """For a migration, before the column's field becomes `field`. Gives the keys of the rows that had secrets."""
    if editor.connection.vendor == "sqlite":
        editor.execute("PRAGMA secure_delete=ON")  # or the old values would stay in the file's free space
    rows, changed = model._base_manager.using(editor.connection.alias), []
    for pks in chunks(list(rows.values_list("pk", flat=True)), 100):
        for pk, value in rows.filter(pk__in=pks).values_list("pk", column):
            if (encrypted := field.encrypted(value)) != value:
                rows.filter(pk=pk).update(**{column: encrypted})
                changed.append(pk)
    return changed


def _cipher(key: str) -> Fernet:
    return Fernet(urlsafe_b64encode(hashlib.sha256(key.encode(errors="surrogateescape")).digest()))


def _fields() -> Iterator[Encrypted]:
    """Those whose tables exist, since a migration or a restore may meet the databases of an earlier release."""
    for model in apps.get_models():
        if fields := [field for field in model._meta.local_fields if isinstance(field, Encrypted)]:
            tables = connections[router.db_for_read(model)].introspection.table_names()
            yield from fields if model._meta.db_table in tables else ()
