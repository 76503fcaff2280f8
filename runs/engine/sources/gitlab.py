import re

from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.messages import Rate
from runs.engine.names import url_host
from runs.engine.sources.fields import in_scope
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source

# A page takes a request for each of its twenty projects.
_LAST_PAGE = 10
# Without the query, which in a README may well hold a token.
_URL = re.compile(r"""https?://[^\s"'`<>()\[\]{}?#*]+""")


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    reply = execution.http.get("/api/v4/projects", params={"search": execution.target, "per_page": 20, "page": page})
    _, projects = reply.listing()
    if not all(isinstance(dig(project, "id"), int) for project in projects):
        raise reply.invalid("JSON of an unknown shape")
    for project in projects:
        for field in ("name", "description", "path_with_namespace"):
            _add_text(execution, str(project.get(field) or ""))
        if branch := project.get("default_branch"):
            path = f"/api/v4/projects/{project['id']}/repository/files/README.md/raw"
            # A public project may keep its repository to its members.
            readme = execution.http.get(path, params={"ref": branch}, accept=(403, 404))
            if readme.status == 200:
                _add_text(execution, readme.text)
    if projects and reply.headers.get("X-Next-Page"):
        if page < _LAST_PAGE:
            pages.continue_at(page + 1, reply)
        else:
            execution.cut_short("page-limit", f"{reply.sender} has more than ten pages; the rest were not read.")


def _add_text(execution: Execution, text: str) -> None:
    execution.add_text(text)
    urls = [url.rstrip(".,;:!") for url in _URL.findall(text)]
    execution.add_all("url", [url for url in urls if in_scope(execution, url_host(url))])


SOURCE = Source(
    name="gitlab",
    title="GitLab",
    description="Hosts, URLs and e-mail addresses in public projects' descriptions and READMEs.",
    url="https://gitlab.com",
    collect=_collect,
    result_types=("hostname", "email", "url"),
    allowance=Rate(40, 60),
    requests_per_answer=2,
)
