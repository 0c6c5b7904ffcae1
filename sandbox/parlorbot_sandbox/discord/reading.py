"""This module shows a message's markdown as a person reads it."""

import re
from collections.abc import Mapping

_MARKUP = re.compile(
    r"""\\(?P<escaped>[^\w\s]|_)
      | `(?P<code>[^`]+)`
      | (?P<mention><[@#][!&]?\d+>)
      | <(?P<command>/[-\w ]+):\d+>
      | \*\*? | __ | ~~ | \|\| | \u200b | ^-\#[ ]
    """,
    re.VERBOSE | re.MULTILINE,
)


def visible(label: str) -> str:
    """Leave out the marks that only keep right-to-left text in its place."""
    return re.sub("[\u200e\u2068\u2069]", "", label)


def plain(markdown: str, names: Mapping[str, str]) -> str:
    """`names` has what to show for each mention."""

    def shown(found: re.Match[str]) -> str:
        if mention := found["mention"]:
            return names.get(mention, mention)
        return found["escaped"] or found["code"] or found["command"] or ""

    return visible(_MARKUP.sub(shown, markdown))
