"""E-mail. Apprise reads the URL and composes the messages, but it would not say who was refused, or why."""

import re
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import parse_qs

from apprise import NotifyFormat
from apprise.conversion import convert_between
from apprise.plugins.email import NotifyEmail
from apprise.utils.parse import is_email, parse_emails

from harvestview.lib.errors import Invalid
from harvestview.lib.text import storable
from schedules.alerts.sending.attempt import SILENT_SECONDS, NotSent, Recipients

# The first that fits counts.
_FAULTS: list[tuple[type[OSError], str]] = [
    (smtplib.SMTPAuthenticationError, "The mail server did not accept the user name and password."),
    (smtplib.SMTPNotSupportedError, "The mail server does not offer the STARTTLS or sign-in that the URL asks for."),
    (smtplib.SMTPSenderRefused, "The mail server refused the sender."),
    (smtplib.SMTPResponseException, "The mail server turned the connection away."),
    (smtplib.SMTPServerDisconnected, "The mail server fell silent or closed the connection."),
    (ssl.SSLCertVerificationError, "The mail server's certificate is not trusted, or is for another name."),
    (ssl.SSLError, "No secure connection could be made to the mail server. Check the port and the mode."),
    (ConnectionRefusedError, "The mail server refused the connection. Check the host and the port."),
    (socket.gaierror, "The mail server's name could not be resolved."),
    (OSError, "The mail server could not be reached, or stopped answering."),
]


def check_recipients(url: str) -> None:
    """Apprise passes over whatever it cannot read as an address, and over all but the last of a repeated field."""
    given = parse_qs(url.partition("?")[2])
    if repeated := [name for name in ("to", "cc", "bcc") if len(given.get(name, ())) > 1]:
        raise Invalid(f"The URL has {repeated[0]}= more than once. Give it once, with commas between the addresses.")
    fields = NotifyEmail.parse_url(url)  # type: ignore[no-untyped-call]
    for text in [*fields["targets"], *(fields.get(name, "") for name in ("cc", "bcc", "reply_to"))]:
        for address in parse_emails(text):  # type: ignore[no-untyped-call]
            if is_email(address):  # type: ignore[no-untyped-call]
                text = text.replace(address, "", 1)
        if mistyped := re.search(r"[^\s,;]+", text):
            raise Invalid(f"The recipient “{mistyped[0]}” is not an e-mail address.")


def send(service: NotifyEmail, title: str, body: str, recipients: Recipients) -> None:
    """Gives one copy to each who is not yet among `recipients`."""
    put_off: dict[str, str] = {}
    try:
        with _connected(service) as server:
            for message in _composed(service, title, body):
                # Apprise would give whoever is in Cc a copy of everyone's message.
                addresses = dict.fromkeys(parseaddr(each)[1] for each in message.to_addrs)
                owed = [address for address in addresses if address not in recipients and address not in put_off]
                refusals = _submit(server, str(service.from_addr[1]), owed, message.body) if owed else {}
                recipients.reached += [address for address in owed if address not in refusals]
                for address, reply in refusals.items():
                    noted, words = (recipients.refused, "refused") if reply[0] >= 500 else (put_off, "put off")
                    noted[address] = f"The mail server {words} the message for {address}.{_said(service, *reply)}"
    except OSError as error:
        sentence = next(sentence for kind, sentence in _FAULTS if isinstance(error, kind))
        if isinstance(error, smtplib.SMTPResponseException):
            # A reply to signing in may quote what was sent.
            is_private = isinstance(error, smtplib.SMTPAuthenticationError)
            sentence += _said(service, error.smtp_code, b"" if is_private else error.smtp_error)
        raise NotSent(sentence) from None
    if put_off:
        raise NotSent(" ".join(put_off.values()))


@contextmanager
def _connected(service: NotifyEmail) -> Iterator[smtplib.SMTP]:
    context = ssl.create_default_context()
    if not service.verify_certificate:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    place: dict[str, Any] = {"host": service.smtp_host, "port": service.port, "timeout": SILENT_SECONDS}
    is_tls = service.secure_mode == "ssl"
    with closing(smtplib.SMTP_SSL(**place, context=context) if is_tls else smtplib.SMTP(**place)) as server:
        if service.secure_mode == "starttls":
            server.starttls(context=context)
        if service.user and service.password:
            server.login(service.user, service.password)
        yield server
        with suppress(OSError):
            server.putcmd("quit")  # Its reply no longer matters.


def _composed(service: NotifyEmail, title: str, body: str) -> Iterator[Any]:
    format = service.resolve_format(NotifyFormat.TEXT)
    same = ("from_addr", "cc", "bcc", "reply_to", "smtp_host", "names", "pgp", "pgp_mode", "tzinfo")
    yield from service.prepare_emails(
        subject=title,
        body=convert_between(NotifyFormat.TEXT, format, body),  # type: ignore[no-untyped-call]
        notify_format=format,
        to=service.targets,
        headers={"X-Application": service.app_id, **service.headers},
        **{name: getattr(service, name) for name in same},
    )


def _submit(server: smtplib.SMTP, sender: str, addresses: list[str], message: str) -> dict[str, tuple[int, Any]]:
    """Gives the server's reply for each address that it did not take."""
    try:
        return server.sendmail(sender, addresses, message)
    except smtplib.SMTPRecipientsRefused as error:
        # A server that shuts down part of the way has sent it to nobody.
        return dict.fromkeys(addresses, (421, b"")) | error.recipients
    except smtplib.SMTPDataError as error:
        return dict.fromkeys(addresses, (error.smtp_code, error.smtp_error))


def _said(service: NotifyEmail, code: int, reply: bytes | str) -> str:
    text = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
    text = text.replace(service.password, "…") if service.password else text
    return storable(f" It said: “{' '.join([str(code), *text.split()])[:200]}”.")
