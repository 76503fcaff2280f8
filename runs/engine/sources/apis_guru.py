import re

from runs.engine.execution import Execution
from runs.engine.http.reply import dig, dig_list
from runs.engine.names import url_host
from runs.engine.sources.paging import check_room
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

_URL = "https://api.apis.guru"
_SPECIFICATION = re.compile(rf"{re.escape(_URL)}(/v2/specs/(?!.*\.\.)[^?#]+)")


def _collect(execution: Execution) -> None:
    # The catalogue is a folder of files, so its 404 is a web server's usual page.
    reply = execution.http.get(f"/v2/{execution.target}.json", accept=(404,))
    if reply.status == 404:
        return
    if not isinstance(apis := dig(reply.json(), "apis"), dict):
        raise reply.invalid("JSON of an unknown shape")
    paths = {match[1] for api in apis.values() if (match := _SPECIFICATION.fullmatch(_specification_url(api)))}
    for position, path in enumerate(sorted(paths)):
        if position:
            check_room(execution, reply)
        try:
            specification = execution.http.get(path, accept=(404,))
            if specification.status == 200:
                _read(execution, specification.json())
        except Stop as stop:
            if stop.reason != "response-limit":
                raise


def _specification_url(api: object) -> str:
    return str(dig(api, "swaggerUrl") or dig(api, "versions", str(dig(api, "preferred")), "swaggerUrl"))


def _read(execution: Execution, specification: object) -> None:
    urls = [dig(server, "url") for server in dig_list(specification, "servers")]
    if host := dig(specification, "host"):
        schemes, path = dig_list(specification, "schemes") or ["https"], dig(specification, "basePath") or ""
        urls += [f"{scheme}://{host}{path}" for scheme in schemes]
    info = dig(specification, "info")
    urls += [dig(info, "contact", "url"), dig(info, "termsOfService"), dig(specification, "externalDocs", "url")]
    for url in urls:
        if isinstance(url, str) and "{" not in url:
            execution.add("url", url)
            execution.add("hostname", url_host(url))
    execution.add_all("email", dig(info, "contact", "email"))


SOURCE = Source(
    name="apis-guru",
    title="APIs.guru",
    description="Hosts, URLs and contact addresses in published API descriptions.",
    url=_URL,
    collect=_collect,
    result_types=("hostname", "email", "url"),
    requests_per_answer=2,
)
