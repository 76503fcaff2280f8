"""Sends one alert to one channel. No error from here holds any part of the channel's URL but a recipient."""

import hashlib
import hmac
import json
import re
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urlsplit

import requests

from harvestview.lib.errors import Invalid
from harvestview.lib.text import storable
from schedules.alerts import messages
from schedules.alerts.models import Channel
from schedules.alerts.sending import attempt
from schedules.alerts.sending.attempt import SILENT_SECONDS, NotSent, Recipients
from schedules.alerts.sending.time_limit import within

if TYPE_CHECKING:
    from apprise import NotifyBase

__all__ = ["NotSent", "Recipients", "destination", "send"]

# Room for what Apprise puts around a title that counts towards the body's limit.
_TITLE_MARKUP = 20
# These pass text on as it is. Any other service may be a chat, which looks for markup and mentions in it.
_LITERAL_SERVICES = ("NotifyEmail", "NotifyForm", "NotifyJSON", "NotifyXML")
_PLAIN_WORDS = re.compile(r"[^\W_]+(?:[ -][^\W_]+)*")


def destination(kind: str, url: str) -> str:
    """What may be shown of `url`. Raises Invalid if nothing could be sent to it."""
    if kind == Channel.Kind.APPRISE:
        from apprise.plugins.email import NotifyEmail

        from schedules.alerts.sending import mail

        service = _service(url)
        if isinstance(service, NotifyEmail):
            mail.check_recipients(url)
        return str(service.service_name)
    with suppress(requests.RequestException, ValueError):
        parts = urlsplit(str(requests.Request("POST", url).prepare().url))
        if parts.scheme in ("http", "https"):
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/…"
    raise Invalid("A webhook needs a URL such as https://hooks.example.com/harvestview.")


def send(channel: Channel, alert: messages.Alert, recipients: Recipients) -> None:
    """Returns once every recipient is among `recipients`. It reads no database, so any thread may call it."""
    how = _post if channel.kind == Channel.Kind.WEBHOOK else _notify
    try:
        within(attempt.MOST_SECONDS, partial(how, channel, alert, recipients))
    except NotSent:
        raise
    except TimeoutError:
        raise NotSent(f"The other side did not finish answering within {attempt.MOST_SECONDS:g} seconds.") from None
    except Exception as error:  # Apprise has a hundred plugins, and one's fault must not stop the outbox.
        raise NotSent(f"Sending stopped on an unexpected {type(error).__name__}.") from None


def _post(channel: Channel, alert: messages.Alert, recipients: Recipients) -> None:
    body = json.dumps({**alert, "title": messages.title(alert)}, sort_keys=True).encode()
    signature = hmac.new(channel.signing_secret.encode(), body, hashlib.sha256).hexdigest()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "HarvestView",
        "X-HarvestView-Id": alert["id"],
        "X-HarvestView-Signature": f"sha256={signature}",
    }
    try:
        reply = requests.post(
            channel.url, body, headers=headers, timeout=SILENT_SECONDS, allow_redirects=False, stream=True
        )
    except requests.Timeout:
        raise NotSent(f"The webhook did not answer within {SILENT_SECONDS} seconds.") from None
    except requests.exceptions.SSLError:
        raise NotSent("No secure connection could be made to the webhook. Check its certificate.") from None
    except requests.RequestException:
        raise NotSent("The webhook could not be reached.") from None
    reply.close()
    answer = f"The webhook answered with status {reply.status_code}."
    if reply.status_code == HTTPStatus.GONE:
        recipients.refused["webhook"] = f"{answer} That means that it is gone for good."
    elif reply.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        raise NotSent(f"{answer} Check the signing secret, and any password or token in the URL.")
    elif not 200 <= reply.status_code < 300:
        raise NotSent(answer)


def _service(url: str) -> "NotifyBase":
    # Imported only here, because it takes most of a second and an installation may never need it.
    import apprise

    # With a time limit of its own, Apprise would send from a few threads that all channels share.
    sender = apprise.AppriseAsset(app_id="HarvestView", app_desc="HarvestView", service_timeout=0)
    with suppress(ValueError):
        if (service := apprise.Apprise.instantiate(url, sender)) is not None:
            return service
    examples = "mailtos://user:password@mail.example.com or slack://TokenA/TokenB/TokenC"
    raise Invalid(f"Apprise does not accept this URL. It should look like {examples}, or be of the kind webhook.")


def _notify(channel: Channel, alert: messages.Alert, recipients: Recipients) -> None:
    import apprise
    from apprise.plugins.email import NotifyEmail

    from schedules.alerts.sending import mail

    service = _service(channel.url)
    if service.overflow_mode == apprise.OverflowMode.UPSTREAM:  # A service refuses what is too long for it.
        service.overflow_mode = apprise.OverflowMode.TRUNCATE
    quote: messages.Quote = str
    if type(service).__name__ not in _LITERAL_SERVICES:
        # Apprise escapes text for HTML and Markdown, but chats render what it sends as plain text too.
        is_escaped = service.resolve_format(apprise.NotifyFormat.TEXT) != apprise.NotifyFormat.TEXT
        quote = _without_mentions if is_escaped else _as_code
    title = messages.title(alert, quote)
    body = messages.body(alert, quote, partial(_fits, service, title))
    if type(service) is NotifyEmail:
        mail.send(service, title, body, recipients)
        return
    _track(service, recipients)
    result = apprise.Apprise(service).notify(body, title, body_format=apprise.NotifyFormat.TEXT)
    if not result:
        reasons = " ".join(dict.fromkeys(entry.message for entry in result.logs()))
        raise NotSent(_masked(reasons, channel.url)[:500] or f"{channel.destination} did not take the alert.")


def _track(service: Any, recipients: Recipients) -> None:
    """A plugin passes over the rooms or numbers that it has reached, but by itself remembers them for one call only."""

    def name(key: object, per_message: bool = False) -> str:
        # A recipient may be a token.
        return hashlib.sha256(repr(service._slot(key, per_message)).encode()).hexdigest()[:16]

    service.is_delivered = lambda *key, **options: name(*key, **options) in recipients
    service.mark_delivered = lambda *key, **options: recipients.reached.append(name(*key, **options))


def _fits(service: "NotifyBase", title: str, body: str) -> bool:
    """Whether Apprise would leave it uncut. It counts the text as it is after escaping."""
    from apprise import NotifyFormat, OverflowMode
    from apprise.conversion import convert_between

    if service.overflow_mode == OverflowMode.SPLIT:  # The channel's URL asks for as many messages as it takes.
        return True
    shares_the_limit = service.title_maxlen <= 0 or service.overflow_amalgamate_title
    text, format = f"{title}\n{body}" if shares_the_limit else body, service.resolve_format(NotifyFormat.TEXT)
    escaped = convert_between(NotifyFormat.TEXT, format, text)  # type: ignore[no-untyped-call]
    size = max(len(escaped), len(service.dialect_convert(escaped, format))) + _TITLE_MARKUP * shares_the_limit
    return size <= service.body_maxlen and not 0 < service.body_max_line_count <= text.count("\n")


def _without_mentions(text: str) -> str:
    """A zero-width space breaks up `@everyone` and `<!channel>`."""
    return re.sub("[@<]", "\\g<0>\u200b", text)


def _as_code(text: str) -> str:
    return text if _PLAIN_WORDS.fullmatch(text) else "`{}`".format(_without_mentions(text.replace("`", "'")))


def _masked(message: str, url: str) -> str:
    parts = {part for raw in re.split("[/:@?&=#]", url.partition("://")[2]) for part in (raw, unquote(raw))}
    for part in sorted((part for part in parts if len(part) > 2), key=len, reverse=True):
        message = re.sub(rf"(?<![^\W_]){re.escape(part)}(?![^\W_])", "…", message, flags=re.IGNORECASE)
    return storable(message)
