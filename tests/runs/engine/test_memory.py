"""Compression bombs, in a process that cannot hold what they unpack to."""

import gzip
import json
import subprocess
import sys
import zlib
from pathlib import Path

from tests.support.pages import LOOPBACK, recipe
from tests.support.providers import Answer
from tests.support.site import Reply, Site

CAPPED_RUN = """
import json, resource, sys
from tests.support.engine import run_job

resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20,) * 2)
runs = [run_job(**job) for job in json.load(sys.stdin)]
json.dump([[[each.stop_reason, each.detail] for each in run.finished.values()] for run in runs], sys.stdout)
"""


def bombs():
    """A gibibyte each, by their Content-Encoding."""
    packer = zlib.compressobj()
    start, block = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    members = gzip.compress(bytes(2**20)) * 1024
    return {"gzip": members, "deflate": start + block * 1023, "gzip, gzip": gzip.compress(members)}


def test_a_bomb_is_dropped_at_the_limit_of_a_reply_or_a_page(providers):
    sources = {"crtsh": 200, "thc": 200, "shodanct": 404}
    with Site() as site:
        for (source, status), (encoding, bomb) in zip(sources.items(), bombs().items(), strict=True):
            providers.script(source, Answer(status, bomb, {"Content-Encoding": encoding}))
            site.pages[f"/{source}"] = Reply(bomb, status, headers={"Content-Encoding": encoding})
        environment = providers.environment() | LOOPBACK
        jobs = [
            {"sources": list(sources), "source_workers": 1},
            {"target": site.address, "pages": [recipe(site.url(path), name=path[1:]) for path in site.pages]},
        ]
        replies, pages = capped_runs([job | {"environment": environment} for job in jobs])
    assert [(reason, "64 MiB" in detail) for reason, detail in replies] == [("response-limit", True)] * 3
    assert [(reason, "10 MiB" in detail) for reason, detail in pages] == [("response-limit", True)] * 3


def test_a_reply_of_countless_tiny_values_is_not_built(providers):
    for source, body in {"crtsh": b"[" + b"{}," * 10**7 + b"{}]", "hackertarget": b"a.b\n" * 10**7}.items():
        providers.script(source, Answer(200, body))
    (replies,) = capped_runs([{"sources": ["crtsh", "hackertarget"], "environment": providers.environment()}])
    assert [(reason, "4,000,000" in detail) for reason, detail in replies] == [("response-limit", True)] * 2


def capped_runs(jobs):
    command, root = [sys.executable, "-c", CAPPED_RUN], Path(__file__).parents[3]
    return json.loads(subprocess.check_output(command, input=json.dumps(jobs), cwd=root, text=True))
