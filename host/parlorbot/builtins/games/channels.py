"""These functions read and write the name of a channel that has settings of its own."""

import re

from parlorbot import Channel, Context, Refused, md, tr
from parlorbot.admin import Setting, name_key
from parlorbot.kit import clip, listing, nearest

_CHANNEL = r"(<#[0-9]+>|#[^#]+)"
_LONGEST_LINE = 500


def split_value(setting: Setting, line: str) -> tuple[str, str]:
    """Split a trailing "in #channel" off a value. The second part is empty if there is none."""
    if setting.kind.shape == "text":  # it may end like that itself, so only quotes can tell
        found = re.fullmatch(rf'["“]([^"“”]*)["”]\s+in\s+{_CHANNEL}', line, re.IGNORECASE)
        return (found[1], found[2]) if found else (line, "")
    # A usage line shows the channel without "in", which only a list of channels needs.
    word = r"in\s+" if setting.kind.shape == "list" else r"(?:in\s+)?"
    start = max(0, len(line) - _LONGEST_LINE)
    found = re.compile(rf"\s{word}{_CHANNEL}$", re.IGNORECASE).search(line, start)
    return (line[: found.start()].strip(), found[1]) if found else (line, "")


def names_one(text: str) -> bool:
    """True if a text ends as if it were meant for one channel."""
    return bool(re.search(rf"\sin\s+{_CHANNEL}$", text[-_LONGEST_LINE:], re.IGNORECASE))


def find_channel(ctx: Context, text: str, *, in_file: bool = False) -> Channel:
    """Find a channel by its mention, id or name. A file's keys have lost their dashes."""
    fold, channels = _fold if in_file else name_key, ctx.server.channels
    name = fold(text.removeprefix("#"))
    found = [each for each in channels if text in (str(each.id), each.mention)]
    found = found or [each for each in channels if fold(each.name) == name]
    if len(found) > 1:
        twins = listing((md("{} ({})", each, each.id) for each in found[:5]), "or")
        unsure = tr("That channel could be {channels}. Give its number instead.")
        raise Refused(md(unsure, channels=twins))
    if found:
        return found[0]
    names = {fold(each.name): each for each in channels}
    unknown = md(tr("I can't see a channel called {name:code}."), name=clip(text, 40))
    if guess := nearest(name, names):
        raise Refused(md("{} {}", unknown, md(tr("Did you mean {name}?"), name=names[guess])))
    raise Refused(unknown)


def keys_in_file(ctx: Context) -> dict[Channel, str]:
    """Name each channel for a file, or give its id where the name would fit another too."""
    named: dict[str, list[Channel]] = {}
    for channel in ctx.server.channels:
        named.setdefault(_fold(channel.name), []).append(channel)
    return {it: str(it if len(alike) == 1 else it.id) for alike in named.values() for it in alike}


def _fold(name: str) -> str:
    return name_key(re.sub(r"[-_]", " ", name))
