"""These functions show, suggest and export a setting's value, which may name things in a server."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from parlorbot import Channel, Context, Emoji, Markdown, Permission, Role, Server, md, tr
from parlorbot.admin import Setting, name_key
from parlorbot.kit import clip

# Translators: stands for the value of a setting that is empty.
NOTHING = tr("nothing")
_SIGILS = {"channel": "#", "role": "@&"}
_BRIEF_LIST, _BRIEF_TEXT = 4, 40


def show(setting: Setting, value: Any, brief: bool = False) -> Markdown:
    """Write a value for a message. A `brief` one leaves out the end of a long text or list."""
    what = setting.kind.refers_to
    if what == "emoji" and value:
        return Emoji(value).mention
    if what in _SIGILS and value:
        named = [Markdown(f"<{_SIGILS[what]}{each}>") for each in _ids(value)]
        is_long = brief and len(named) > _BRIEF_LIST
        return md(", ").join([*named[:_BRIEF_LIST], "…"] if is_long else named)
    if not (text := setting.kind.store(value)):
        return md(NOTHING)
    if offered := languages(setting):
        text = offered.names.get(text, text)
    return md("{}", clip(" ".join(text.split()), _BRIEF_TEXT) if brief else text)


def languages(setting: Setting) -> Any:
    """Get the kind that names and finds a setting's languages, or None if it takes no language."""
    kind = getattr(setting.kind, "inner", setting.kind)
    return kind if hasattr(kind, "labels") else None


def labels(setting: Setting) -> dict[str, str]:
    """Get a setting's fixed words, each with its label. A language goes by its name."""
    named = offered.labels if (offered := languages(setting)) else {}
    return {word: named.get(word, word) for word in setting.kind.words}


def suggestions(setting: Setting, ctx: Context) -> dict[str, str]:
    """Get the values that are worth offering, with their labels."""

    def is_seen(thing: Channel | Role) -> bool:
        return isinstance(thing, Role) or ctx.at(thing).member_can(Permission.VIEW_CHANNEL)

    listed = {str(it.mention): str(it) for it in _listed(setting, ctx.server) if is_seen(it)}
    return labels(setting) | listed


def is_gone(setting: Setting, value: Any, server: Server) -> bool:
    """True if the value names something that the server has deleted."""
    if setting.kind.refers_to == "emoji" and value and value.startswith("<"):
        # By its id, which outlives a change of name.
        return all(each.rpartition(":")[2] != value.rpartition(":")[2] for each in server.emojis)
    if setting.kind.refers_to == "channel" and value:
        return not all(map(server.has_channel, _ids(value)))
    if setting.kind.refers_to == "role" and value:
        return all(each.id != value for each in server.roles)
    return False


def export(setting: Setting, value: Any, server: Server) -> Any:
    """Get the value for a TOML file, in a form that another server could read too."""
    what, listed = setting.kind.refers_to, {each.id: each.name for each in _listed(setting, server)}
    if "none" in setting.kind.words and is_gone(setting, value, server):
        value = None
    if what == "emoji" and value and value.startswith("<"):
        return f":{value.split(':')[1]}:"
    if what not in _SIGILS or not value:
        return value if type(value) in (bool, int, float) else setting.kind.store(value)
    uses = Counter(map(name_key, listed.values()))

    def by_name(thing_id: int) -> str:
        """Give the id only where the name would not read back as this one alone."""
        name = listed.get(thing_id, "")
        reads_back = uses[name_key(name)] == 1 and not re.search(r'[,"“<]', name)
        return _SIGILS[what][0] + name if reads_back else str(thing_id)

    if not isinstance(value, tuple):
        return by_name(value)
    # If all are gone, leaving them out would come to mean "all".
    return [by_name(each) for each in [each for each in value if each in listed] or value]


def _listed(setting: Setting, server: Server) -> Sequence[Channel | Role]:
    if setting.kind.refers_to not in _SIGILS:
        return ()
    return server.channels if setting.kind.refers_to == "channel" else server.roles


def _ids(value: Any) -> tuple[int, ...]:
    return value if isinstance(value, tuple) else (value,)
