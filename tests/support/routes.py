from django.urls import URLResolver, get_resolver


def routes(resolver=None, namespace="", prefix="", regex=""):
    """Each URL's name, its pattern as it is written, and its pattern as a regular expression."""
    for entry in (resolver or get_resolver()).url_patterns:
        whole = prefix + str(entry.pattern), regex + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry, f"{namespace}{entry.namespace}:" if entry.namespace else namespace, *whole)
        else:
            yield f"{namespace}{entry.name}", *whole
