"""The action `screenshot`: a picture of the front page of the target and of each hostname found."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator, BaseModel, Field

from runs.engine.actions.action import Action
from runs.engine.crawl import links
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.fetching import check_scope
from runs.engine.crawl.installation import check_browser, playwright_problem
from runs.engine.crawl.recipe import fill_in
from runs.engine.execution import Execution
from runs.engine.messages import Rate, ScreenshotTaken

if TYPE_CHECKING:
    from runs.engine.crawl.tab import Tab
    from runs.engine.crawl.visit import Visit

# Most names that the sources know have no web site, and that is an answer, not a failure.
_NO_SITE = ("dns", "connection")


def run(execution: Execution) -> None:
    job = execution.job
    check_browser(job.config)
    from runs.engine.crawl.tab import Rules, Tab

    def admit(url: str) -> Rate | None:
        check_scope(url, execution.target)
        return job.config.site_rate

    hostnames = [execution.target, *sorted(execution.found("hostname"))]
    taken = {checkpoint["hostname"] for checkpoint in execution.checkpoints}
    failures = []
    # Nothing secret is sent, and a site with a bad certificate is one that the operator wants to see.
    with closing(Tab(execution, Rules(admit=admit, verify_certificates=False))) as tab:
        for hostname in hostnames[: job.limit]:
            if hostname in taken:
                continue
            try:
                _take(execution, tab, hostname)
                taken.add(hostname)
            except PageFailure as failure:
                failures.append(failure)
                execution.event("screenshot.failed", hostname=hostname, cause=failure.cause, detail=failure.detail)
                if failure.cause == "browser-unavailable":
                    break
    if taken:
        execution.note_results()
    if failures := [failure for failure in failures if failure.cause not in _NO_SITE or not taken]:
        raise min(failures, key=lambda failure: failure.cause in _NO_SITE)
    if job.limit and len(hostnames) > job.limit:
        raise PageFailure("result-limit", f"Only {job.limit:,} of {len(hostnames):,} hosts were visited.")


def _take(execution: Execution, tab: Tab, hostname: str) -> None:
    failures = []
    for front_page in _front_pages(execution, hostname):
        try:
            url, png = tab.visit(front_page, _photograph)
        except PageFailure as failure:
            if failure.cause not in ("connection", "tls", "timeout"):
                raise
            failures.append(failure)
        else:
            execution.send(ScreenshotTaken(hostname, url, png))
            execution.checkpoint({"hostname": hostname})
            return
    raise min(failures, key=lambda failure: failure.cause in _NO_SITE)


def _front_pages(execution: Execution, hostname: str) -> list[str]:
    """Where a recipe says that the host's site is, which may be an unusual port; then HTTPS; then HTTP."""
    urls = [fill_in(recipe["url"], execution.target) for recipe in execution.job.pages]
    ports = zip(("https", "http"), execution.job.config.web_ports, strict=True)
    urls += [fill_in(f"{scheme}://{{target}}:{port}/", hostname) for scheme, port in ports]
    known = [url for url in map(links.canonical, urls) if url and links.host_of(url) == hostname]
    return list(dict.fromkeys(f"{links.origin_of(url)}/" for url in known))


async def _photograph(visit: Visit) -> tuple[str, bytes]:
    await visit.settle()
    return visit.url, await visit.page.screenshot(animations="disabled")


def _can_be_taken(wanted: bool) -> bool:
    if wanted and (problem := playwright_problem()):
        raise ValueError(problem)
    return wanted


class Options(BaseModel):
    screenshot: Annotated[bool, AfterValidator(_can_be_taken)] = Field(
        False, title="Take screenshots", description="Opens each host in a browser."
    )


ACTION = Action(name="screenshot", activity="P2", run=run, options=Options, after=("dns-lookup",))
