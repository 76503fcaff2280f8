from tests.support.browser import chromium, console_errors, open_page, page  # noqa: F401
