from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.sources.fields import in_scope
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    _, breaches = execution.http.get("/api/v3/breaches", params={"domain": execution.target}).listing()
    for breach in breaches:
        domain = dig(breach, "Domain")
        if domain is None or in_scope(execution, domain):
            # Not `BreachDate`: a breach is news when it is published, which may be years after it happened.
            execution.add("breach", dig(breach, "Name"), dated=dig(breach, "AddedDate"))


SOURCE = Source(
    name="haveibeenpwned",
    title="Have I Been Pwned",
    description="Breaches of the target's own site, from the public catalogue; no accounts.",
    url="https://haveibeenpwned.com",
    collect=_collect,
    result_types=("breach",),
    witness=True,
)
