"""api-scan: asks the target for the paths at which APIs tend to be, and reports those that are really there."""

import re
from secrets import token_hex
from typing import Annotated, NamedTuple, Self
from urllib.parse import quote, unquote

from pydantic import AfterValidator, BaseModel, Field

from harvestview.lib.messages import listed
from harvestview.lib.targets import is_address
from runs.engine.actions import hosts
from runs.engine.actions.action import Action
from runs.engine.actions.budget import Budget, Spent
from runs.engine.dns.resolver import Resolver
from runs.engine.execution import Execution
from runs.engine.http.addresses import refused
from runs.engine.http.front_page import FrontPage, Scheme, fetch
from runs.engine.http.reply import Reply
from runs.engine.messages import Status
from runs.engine.stop import Stop

# Indexes, descriptions and health checks. Reading one changes nothing.
PATHS = (
    *("/api", "/api/v1", "/api/v2", "/api/v3", "/v1", "/v2", "/rest", "/graphql", "/graphiql", "/odata", "/wp-json/"),
    *("/openapi.json", "/openapi.yaml", "/swagger.json", "/swagger-ui/", "/swagger/v1/swagger.json", "/redoc"),
    *("/api-docs", "/v2/api-docs", "/v3/api-docs", "/api/docs", "/api/openapi.json", "/api/swagger.json"),
    *("/.well-known/openid-configuration", "/.well-known/oauth-authorization-server", "/.well-known/api-catalog"),
    *("/health", "/healthz", "/api/health", "/actuator", "/actuator/health", "/metrics", "/version"),
)
_MOST_REQUESTS = 2000
_MOST_SECONDS = 600
_TRIES = 3
_LONGEST_PAUSE = 30


class _Throttled(Stop):
    def status(self, has_findings: bool) -> Status:
        return "rate-limited"


class _NoAnswer(Exception):
    pass


class _Look(NamedTuple):
    """What a reply is compared by. Numbers are left out, since a catch-all page often has the time or a counter."""

    status: int
    content_type: str
    location: frozenset[str]
    body: frozenset[str]

    @classmethod
    def of(cls, reply: Reply, ignored: frozenset[str]) -> Self:
        location = _words(reply.headers.get("Location", "").partition("?")[0]) - ignored
        content_type = reply.headers.get("Content-Type", "").partition(";")[0].lower()
        return cls(reply.status, content_type, location, _words(reply.text) - ignored)

    def distance(self, other: Self) -> int:
        return len(self.location ^ other.location) + len(self.body ^ other.body)


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", re.sub(r"\d", "", unquote(text).lower())))


def run(execution: Execution) -> None:
    paths = execution.options.api_scan_paths or PATHS
    site = _Site(execution)
    unanswered = []
    for done, path in enumerate(paths):
        try:
            if reply := site.real_reply(quote(path, safe="/%?&=:@!$'()*+,;")):
                execution.add("url", reply.url)
        except _NoAnswer:
            unanswered.append(path)
        except (Spent, _Throttled) as stop:
            stop.detail += f" These paths were not tried: {listed(paths[done:])}."
            raise
    if unanswered:
        if len(unanswered) < len(paths):
            execution.note_results()
        raise Stop("request-errors", f"The site gave no usable answer for {listed(unanswered)}.")


class _Site:
    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._budget = Budget(execution, _MOST_REQUESTS, _MOST_SECONDS)
        self._controls: dict[tuple[str, str], list[Reply]] = {}
        self._scheme = self._choose_scheme()

    def real_reply(self, path: str) -> Reply | None:
        """The path's reply, unless it is missing or answers as made-up paths beside it do."""
        reply = self._get(path)
        if reply.status in (404, 410):
            return None
        # Servers route by folder and extension, and many deny every name that begins with a dot.
        shape = re.fullmatch(r"(.*?/\.?)[^/.]*((?:\.[^/]*)?/?)", path.partition("?")[0])
        before, after = (shape[1], shape[2]) if shape else ("/", "")
        if (before, after) not in self._controls:
            self._controls[before, after] = [self._get(f"{before}x{token_hex(8)}{after}") for _ in range(2)]
        controls = self._controls[before, after]
        ignored = _words(" ".join(each.url for each in (reply, *controls)))
        look, *usual = (_Look.of(each, ignored) for each in (reply, *controls))
        # As much as the made-up paths' pages differ from each other is no difference.
        tolerated = 2 * usual[0].distance(usual[1]) + len(look.body) // 10
        if any(look[:2] == each[:2] and look.distance(each) <= tolerated for each in usual):
            return None
        if (any(each.status >= 500 for each in usual) and look.status >= 400) or look.status >= 500:
            raise _NoAnswer
        return reply

    def _choose_scheme(self) -> Scheme:
        target = self._execution.target
        if not is_address(target):
            (resolution,) = hosts.resolve(self._execution, Resolver(self._execution), [target])
            if resolution.status == "error":
                raise Stop("dns-error", f"DNS gave no usable answer for {target}, so it was not contacted.")
            if not (resolution.a or resolution.aaaa):
                raise Stop("no-input", f"{target} has no address, so there is no site to ask.")
        schemes: tuple[Scheme, ...] = ("https", "http")
        causes = set()
        for scheme in schemes:
            if (page := self._fetch(scheme, "/")).reply:
                return scheme
            causes.add(page.cause)
        if causes == {"address-refused"}:
            raise refused(target)
        raise Stop("no-input" if causes == {"refused"} else "request-errors", f"No web server answered at {target}.")

    def _get(self, path: str) -> Reply:
        for tries_left in reversed(range(_TRIES)):
            page = self._fetch(self._scheme, path)
            if not page.reply or page.cause not in (None, "response-limit"):
                break
            if page.reply.status not in (429, 503):
                return page.reply
            pause = 1 if page.reply.retry_after is None else page.reply.retry_after
            if not tries_left or pause > _LONGEST_PAUSE:
                if page.reply.status == 429:
                    raise _Throttled("rate-limited", "The site says that it is being asked too often (HTTP 429).")
                break
            self._execution.sleep(pause)
        raise _NoAnswer

    def _fetch(self, scheme: Scheme, path: str) -> FrontPage:
        self._budget.spend()
        execution = self._execution
        page = fetch(execution.connect, execution.job.config, execution.target, scheme, path, certificate="ignored")
        if page.own_fault:
            raise page.own_fault
        return page


def _checked_paths(texts: list[str]) -> list[str]:
    paths = list(dict.fromkeys(text.strip() for text in texts))
    for path in paths:
        if not path.startswith("/") or "://" in path or not path.isprintable() or len(path) > 2048:
            raise ValueError(f"{path[:80]!r} is not a path. Give one line like /api/v1, of at most 2,048 characters")
    return paths


class Options(BaseModel):
    api_scan: bool = Field(
        False, title="Look for APIs", description="Asks the target's own site for paths such as /openapi.json."
    )
    api_scan_paths: Annotated[list[str], AfterValidator(_checked_paths)] = Field(
        [], max_length=500, fail_fast=True, title="Paths", description="They replace the built-in list."
    )


# It is no witness, because another list of paths would make what it found look gone.
ACTION = Action(
    name="api-scan", activity="P2", run=run, options=Options, after=("dns-resolve", "vhost"), is_specialised=True
)
