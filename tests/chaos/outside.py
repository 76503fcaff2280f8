"""What the installation looks at and talks to: domains whose truth is known, and a webhook that often fails."""

import json
import time
from collections import defaultdict
from contextlib import contextmanager

from tests.support.site import Reply

_SOUND, _DANGLING = "A 192.0.2.7", "CNAME gone.hosting.example"


class Webhook:
    def __init__(self):
        self.alerts = {}
        # For each ID, the time and body of every copy that was accepted.
        self.copies = defaultdict(list)
        self._requests, self._is_reliable = 0, False

    def __call__(self, request):
        self._requests += 1
        if self._requests % 6 == 0 and not self._is_reliable:
            return Reply(status=500)
        alert = json.loads(request.body)
        self.copies[alert["id"]].append((time.monotonic(), request.body))
        self.alerts[alert["id"]] = alert
        return Reply()

    @contextmanager
    def reliable(self):
        self._is_reliable = True
        try:
            yield
        finally:
            self._is_reliable = False

    def told(self, field):
        """The items of that list in all alerts, in the order in which the alerts first arrived."""
        return [item for alert in list(self.alerts.values()) for item in alert.get(field, [])]

    def steps_told(self, name):
        return [
            step
            for alert in list(self.alerts.values())
            for field, step in (("problems", "opened"), ("resolved", "resolved"))
            for problem in alert.get(field, [])
            if (problem["check"], problem["subject"]) == ("dangling-cname", name)
        ]


class Domains:
    def __init__(self, site):
        self._site = site
        self.new_hosts = defaultdict(list)
        # For each name that can dangle, what has really happened to it.
        self.steps = {}
        site.dns.zone["hosting.example"] = _SOUND

    def add_host(self, target):
        hosts = self.new_hosts[target]
        hosts.append(f"h{len(hosts)}.{target}")
        self._site.providers.hosts("crtsh", target, hosts)

    def put_in_dns(self, target):
        self._site.dns.zone |= dict.fromkeys((target, f"www.{target}"), _SOUND)
        self.steps[f"www.{target}"] = []

    def break_or_mend(self, name):
        breaks = len(self.steps[name]) % 2 == 0
        self._site.dns.zone[name] = _DANGLING if breaks else _SOUND
        self.steps[name].append("opened" if breaks else "resolved")
