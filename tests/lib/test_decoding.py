import pytest

from harvestview.lib.decoding import decode

TEXT = "bücher.example\t5 €\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_is_read_with_or_without_a_byte_order_mark(encoding, mark):
    assert decode((mark + TEXT).encode(encoding), "strict") == TEXT


def test_a_file_that_two_editors_have_touched_is_read_whole():
    assert decode(TEXT.encode("utf-8-sig") + TEXT.encode("cp1252") + TEXT.encode()) == TEXT * 3


def test_utf_16_that_was_cut_short_is_not_taken_for_windows_1252():
    assert decode("ab".encode("utf-16")[:-1]) == "a\ufffd"


def test_strict_decoding_makes_no_guess():
    with pytest.raises(UnicodeDecodeError):
        decode(TEXT.encode("cp1252"), "strict")
