"""These functions refuse, by name and with the fix, a file that is no list of words."""

import re

from parlorbot import Attachment, Refused, tr
from parlorbot_shibboleth.lists import code_pages

LARGEST_FILE = 1_000_000

_WORKBOOK = tr("That is a spreadsheet's workbook. Save or download it as CSV, and attach that.")
_DOCUMENT = tr(
    "That is a word processor's document. Save it as plain text (.txt), and attach that."
)
_PICTURE = tr(
    "That is a picture. Type its words into a text file, one on each line, and attach that."
)
_ZIP = b"PK\x03\x04"
_BY_FIRST_BYTES = {
    b"%PDF-": tr(
        "That is a PDF. Copy its words into a text file, one on each line, and attach that."
    ),
    b"\xd0\xcf\x11\xe0": tr("That is a Word or Excel file. Save it as plain text or CSV."),
    _ZIP: tr("That is a ZIP archive, not plain text. Attach the list itself, as text or CSV."),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
}
# Office files are ZIP archives, whose parts' names can be seen without unpacking anything.
_BY_PART = {
    b"word/document.xml": _DOCUMENT,
    b"xl/workbook.": _WORKBOOK,
    b"opendocument.text": _DOCUMENT,
    b"opendocument.spreadsheet": _WORKBOOK,
    b"Index/Document.iwa": tr("That is a Pages or Numbers file. Export it as plain text or CSV."),
}
_MARKUP = re.compile(r"\s*<(?:[?!]|[a-z][\w:-]{0,30}[\s>])", re.IGNORECASE)


def text_of(file: Attachment, language: str) -> code_pages.ListText:
    """Get the file's text. Raises `Refused` if it is too big, or in a format that isn't read."""
    data = file.data
    if why := next((it for start, it in _BY_FIRST_BYTES.items() if data.startswith(start)), None):
        parts = _BY_PART if data.startswith(_ZIP) else {}
        raise Refused(next((it for name, it in parts.items() if name in data), why))
    if len(data) > LARGEST_FILE:
        raise Refused(
            tr("That file has {size:,} bytes, over the limit of 1 MB. Shorten it.").format(
                size=len(data)
            )
        )
    found = code_pages.read(file, language)
    text = found.text
    if text.lstrip().startswith("{\\rtf"):
        raise Refused(
            tr(
                "That is rich text (RTF). Save it as plain text (.txt), and attach that. In "
                "TextEdit, choose Format, then Make Plain Text."
            )
        )
    if _MARKUP.match(text) and re.search(r"</|/>|<br>|<li>", text, re.IGNORECASE):
        raise Refused(
            tr(
                "That is HTML or XML. Copy its words into a text file, one on each line, and "
                "attach that."
            )
        )
    return found
