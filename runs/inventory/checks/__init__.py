"""The registry of checks. Each is a pure function from the evidence about one subject to a verdict."""

from runs.inventory.checks import certificates, hostnames, registrations, targets
from runs.inventory.checks.check import Check, Severity

__all__ = ["CHECKS", "Check", "Severity"]

OF_TARGET = (
    targets.domain_down,
    targets.dangling_ns,
    targets.dangling_mx,
    targets.mail_spoofable,
    targets.unanswered,
)
# The target and each wildcard are judged by these as well.
OF_HOSTNAME = (
    hostnames.takeover,
    hostnames.dangling_cname,
    hostnames.dns_error,
    hostnames.private_address,
    certificates.certificate_expiring,
    certificates.certificate_invalid,
)
OF_REGISTRATION = (registrations.registration_hold, registrations.registration_expiring)

# By name, the worst first.
CHECKS = {
    each.name: each for each in sorted((*OF_TARGET, *OF_HOSTNAME, *OF_REGISTRATION), key=lambda each: each.severity)
}
