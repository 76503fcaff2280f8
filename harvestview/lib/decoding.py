"""How the bytes of a file or a request become text."""

import codecs
import json

# From what "surrogateescape" makes of a byte to what Windows-1252 does.
_WINDOWS_1252 = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


def decode(data: bytes, errors: str = "windows-1252") -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.

    Bytes that are not UTF-8 are read as Windows-1252 one by one, since a file that two editors have touched holds
    both. Where a wrong guess would go unseen, as in a secret, pass "strict" and catch UnicodeDecodeError.
    """
    encoding = json.detect_encoding(data)
    if encoding == "utf-8" and data.count(0) > len(data) / 8:
        # It goes by the first character, which tells nothing if that is not Latin. So show it the first that is.
        encoding = json.detect_encoding(data[data.index(0) // 2 * 2 :][:2])
    return data.decode(encoding, errors)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Decodes all the rest, because a call for each stray byte would take seconds on a large file."""
    assert isinstance(error, UnicodeDecodeError)
    rest = error.object[error.start :].decode(
        error.encoding, "surrogateescape" if error.encoding == "utf-8" else "replace"
    )
    return rest.translate(_WINDOWS_1252), len(error.object)


codecs.register_error("windows-1252", _as_windows_1252)
