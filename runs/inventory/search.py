"""Finding assets by any part of their value, addresses or CNAMEs, through a trigram index where there is one."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import pairwise

from django.db import connections
from django.db.models import QuerySet, TextField
from django.db.models.expressions import RawSQL
from django.db.models.functions import Cast
from django.db.models.lookups import Exact

from harvestview.lib.targets import to_unicode
from runs.inventory.models import Asset, Target
from runs.inventory.state import Dns

# SQLite's FTS5 table. PostgreSQL keeps and chooses its own index.
_INDEX = "inventory_search"
_MATCHES = f"SELECT rowid FROM {_INDEX} WHERE {_INDEX} MATCH %s"
# With more matches than this, walking the assets in order fills a page sooner than sorting the matches does.
_MANY = 30_000


def _fold(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


def text_for(value: str, dns: Dns | None = None) -> str:
    """What is searched: the value without case, its Unicode form if it holds punycode, and what it resolves to."""
    answer = [*dns.addresses, *dns.cname] if dns and dns.status == "resolved" else []
    # Each address ends its line, so that `at_address` can tell 192.0.2.1 from 192.0.2.10.
    return "\n".join([*dict.fromkeys([_fold(value), _fold(to_unicode(value))]), *map(_fold, answer and [*answer, ""])])


def with_pairs(pairs: str, texts: Iterable[str]) -> str:
    """Adds the pairs of characters in `texts` to a `Target.pairs`."""
    # The space gives a pair to a text of one character.
    found = map("".join, set(pairwise(" \n".join([*texts, ""]))))
    return "\n".join(sorted({pair for pair in found if "\n" not in pair}.union(filter(None, pairs.split("\n")))))


def index_newest(count: int) -> None:
    """Call it in the transaction that added the assets. A trigger would be ten times slower.

    Nothing is ever taken out of the index, because `matching` checks whatever it offers.
    """
    if _has_index():
        newest = f"SELECT id, search_text FROM {Asset._meta.db_table} ORDER BY id DESC LIMIT %s"
        with connections["runs"].cursor() as cursor:
            cursor.execute(f"INSERT INTO {_INDEX} (rowid, search_text) SELECT * FROM ({newest}) ORDER BY id", [count])


def index_again(texts: Mapping[int, str]) -> None:
    """Takes the new texts of assets, by their IDs."""
    if texts and _has_index():
        with connections["runs"].cursor() as cursor:
            cursor.executemany(f"INSERT INTO {_INDEX} (rowid, search_text) VALUES (%s, %s)", sorted(texts.items()))


def matching(query: str, exact: Mapping[str, str]) -> QuerySet[Asset]:
    """The assets that hold `query`, and whose columns have the `exact` values."""
    text = _fold(query.strip())
    assets = Asset.objects.filter(search_text__contains=text)
    if len(text) < 3:
        # Too short for a trigram, but only some targets have it in any value.
        return assets.filter(target__in=Target.objects.filter(pairs__contains=text).values("name"), **exact)
    if not (candidates := _few_candidates(text)):
        return assets.filter(**exact)
    # The casts keep SQLite from preferring a column's index, which may hold nearly every asset.
    return assets.filter(*(Exact(Cast(name, TextField()), exact[name]) for name in exact), id__in=candidates)


def at_address(address: str) -> QuerySet[Asset]:
    """The hostnames whose latest good check gave this address."""
    return matching(address, {"type": "hostname"}).filter(search_text__contains=f"\n{address}\n")


def _few_candidates(text: str) -> RawSQL | None:
    """The IDs that SQLite's index offers, if it has one and they are not too many."""
    if not _has_index():
        return None
    trigrams = sorted({text[start : start + 3].replace('"', '""') for start in range(len(text) - 2)})
    every_trigram = " AND ".join(f'"{trigram}"' for trigram in trigrams)
    with connections["runs"].cursor() as cursor:
        cursor.execute(f"{_MATCHES} LIMIT 1 OFFSET {_MANY}", [every_trigram])
        return None if cursor.fetchone() else RawSQL(_MATCHES, [every_trigram])


def _has_index() -> bool:
    if connections["runs"].vendor != "sqlite":
        return False
    with connections["runs"].cursor() as cursor:
        cursor.execute("SELECT 1 FROM sqlite_master WHERE name = %s", [_INDEX])
        return cursor.fetchone() is not None
