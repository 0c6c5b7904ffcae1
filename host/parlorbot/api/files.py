"""These functions read the files that people save and upload, within stated limits."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from parlorbot.api.errors import Refused
from parlorbot.api.phrases import tr

MOST_TOML_ITEMS = 25_000
DEEPEST_TOML = 10
"""tomllib's time and memory grow with the square of a key's dots, and it recurses on brackets."""

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_TOML_STRING_OR_COMMENT = re.compile(
    r"""  \"{3} (?: \\.? | [^\\] )*? (?: \"{3,5} | \Z )  |  " (?: \\. | [^"\\\n] )*+ "?
        | '{3} .*? (?: '{3,5} | \Z )  |  ' [^'\n]*+ '?  |  \# [^\n]*+
    """,
    re.VERBOSE | re.DOTALL,
)
_MARKDOWN_FENCE = re.compile(
    _TOML_STRING_OR_COMMENT.pattern
    + r"| (?P<fence> [`~]{3,}+ (?: [ \t]*+ \w++ (?= [ \t\r]*+ $ ) )? )",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """Turn a file into plain text with plain line ends. Raises `ValueError` if it is not text.

    A file that is not Unicode is read in the Windows `code_page`.
    """
    from charset_normalizer import from_bytes  # many runs read no file

    # Judging by how the text looks would misread short and odd files. With a sample of one
    # character and no threshold, the first encoding that fits the whole file wins.
    found = from_bytes(
        data, 1, 1, threshold=100, cp_isolation=[*_UNICODE, code_page], preemptive_behaviour=False
    ).best()
    text = str(found).removesuffix("\x1a")  # the end-of-file mark of old Windows tools
    if found is None or re.search(r"[\x00-\x08\x0e-\x1f]", text):
        raise ValueError("not text")
    text = re.sub(r"(?<!\r)\r+\n", "\n", text).replace("\r", "\n")
    return text.replace("\xa0", " ").replace("\ufeff", "")


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML that a user wrote. Raises `Refused` beyond its limits, or a `ValueError`.

    A Markdown fence around it is ignored.
    """
    if "```" in text or "~~~" in text:  # as copied from a chat; the lines keep their numbers
        text = _MARKDOWN_FENCE.sub(lambda found: "" if found["fence"] else found[0], text)
    syntax = _TOML_STRING_OR_COMMENT.sub("", text)
    steps = (1 if each in "[{" else -1 for each in re.findall(r"[\[\]{}]", syntax))
    if max(accumulate(steps), default=0) > DEEPEST_TOML:
        why = tr("It has too many brackets within brackets. Use {most} at most.")
        raise Refused(why.format(most=DEEPEST_TOML))
    if "." * (DEEPEST_TOML + 1) in re.sub(r"[\w \t-]+", "", syntax):
        raise Refused(
            tr("A key has too many dots in it. Use {most} at most.").format(most=DEEPEST_TOML)
        )
    if sum(map(syntax.count, "=,.[")) > MOST_TOML_ITEMS:
        why = tr("It has over {most:,} keys, headings and list items. Shorten it.")
        raise Refused(why.format(most=MOST_TOML_ITEMS))
    if re.search(r"0[xob]\w{100}", syntax):  # Python could not write it out again
        raise ValueError("a number is too long")
    return tomllib.loads(text)
