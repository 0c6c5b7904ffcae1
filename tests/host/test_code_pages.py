"""Files that Windows saved in a language's own code page."""

import pytest

from parlorbot import Attachment, Refused

SAMPLES = {"cp1250": "żółw", "cp1251": "кот", "cp1254": "ılık", "cp932": "ソース\n猫"}


@pytest.mark.parametrize(("code_page", "text"), SAMPLES.items())
def test_a_file_is_read_in_the_given_code_page_unless_it_is_unicode(code_page, text):
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert Attachment("a.txt", text.encode(encoding)).text(code_page) == text


def test_bytes_that_the_code_page_lacks_are_refused():
    with pytest.raises(Refused, match="Save it as UTF-8"):
        Attachment("a.txt", "café".encode("cp1252")).text("cp932")
