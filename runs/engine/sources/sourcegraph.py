import re
from collections.abc import Iterator
from dataclasses import replace

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.names import extract
from runs.engine.sources.source import Source

_MOST_MATCHES = 5000


def _collect(execution: Execution) -> None:
    query = f'"{execution.target}" type:file count:{_MOST_MATCHES} timeout:10s patternType:keyword'
    params = {"q": query, "v": "V3", "cm": "true", "cl": 0, "max-line-len": 4096, "display": _MOST_MATCHES}
    reply = execution.http.get("/.api/search/stream", params=params, headers={"Accept": "text/event-stream"})
    progress = None
    for event, data in _events(reply):
        if event == "matches":
            for file in data.listing()[1]:
                for chunk in dig_list(file, "chunkMatches"):
                    found = extract(str(dig(chunk, "content")), execution.target)
                    execution.add_all("hostname", [name for type, name in found if type == "hostname"])
        elif event == "progress":
            progress = data.json()
        elif event == "error":
            raise reply.invalid("an error message")
        elif event == "done" and dig(progress, "done"):
            if dig(progress, "skipped"):
                execution.cut_short("result-limit", f"{reply.sender} left part of its code unsearched.")
            return
    raise reply.invalid("something other than a finished search")


def _events(reply: Reply) -> Iterator[tuple[str, Reply]]:
    """Each event's name, and its data as a reply of its own."""
    for match in re.finditer(rb"(?m)^event: ?(\w+)\r?\ndata: ?(.*)", reply.body):
        yield match[1].decode(), replace(reply, body=match[2])


SOURCE = Source(
    name="sourcegraph",
    title="Sourcegraph",
    description="Hosts that public code mentions.",
    url="https://sourcegraph.com",
    collect=_collect,
)
