"""These kinds of value name something in a server: a member, a channel, a role or an emoji."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from parlorbot.api import Emoji, Member, Refused, clip, listing, md, tr
from parlorbot.commands.kinds import BadValue, Kind, ListKind, Scope

T = TypeVar("T")

_LONGEST_NAME = 200  # twice Discord's longest, for letters that are typed apart from their accents
_UNSEEN = dict.fromkeys([0x200B, 0x200E, 0x2068, 0x2069])  # in a name copied from a message


def name_key(name: str) -> str:
    """Fold a name, so that letter case, spacing and a phone's curly apostrophe don't matter."""
    # Cut first, since normalising a long run of accents takes quadratic time.
    short = " ".join(name.translate(_UNSEEN).split())[:_LONGEST_NAME]
    return unicodedata.normalize("NFC", short).casefold().replace("’", "'")


def index_names(things: Iterable[T], names: Callable[[T], Iterable[str]]) -> dict[str, list[T]]:
    """Index things by each of their folded names."""
    index: dict[str, list[T]] = {}
    for thing in things:
        for key in set(map(name_key, names(thing))):
            index.setdefault(key, []).append(thing)
    return index


@dataclass
class MemberKind(Kind):
    """A member is given by mention, id or name. A name `among` the preferred ones means those."""

    among: Mapping[str, list[Member]] = field(default_factory=dict)
    strangers_too: bool = True
    expected = tr("a member's @mention, or the name of someone who has played here")
    takes_rest = True

    def parse(self, text: str, scope: Scope | None) -> Member:
        assert scope, "no setting holds a member"
        if (member_id := _read_id(text, "@!?")) and (member := scope.member(member_id)):
            return member
        name = name_key(text.removeprefix("@"))
        found = self.among.get(name) or (scope.named("member", name) if self.strangers_too else ())
        return _only(found, text)


def read_members(text: str, scope: Scope, among: Iterable[Member]) -> list[Member]:
    preferred = index_names(among, lambda each: (each.name, each.username))
    for strangers_too in (False, True):
        try:
            return list(ListKind(MemberKind(preferred, strangers_too)).parse(text, scope))
        except BadValue as bad:
            if bad.hint:
                raise Refused(bad.hint) from None
            unknown = bad.culprit
    if unknown is None:
        raise Refused(tr("I need at least one name or @mention."))
    raise Refused(
        md(tr("I don't know who {name:code} is. Try an @mention."), name=clip(unknown, 40))
    )


class ListedKind(Kind):
    """A channel or a role is given by mention, id or name."""

    takes_rest = True
    sigil: str

    def parse(self, text: str, scope: Scope | None) -> Any:
        assert scope, "settings hold ids, through IdKind"
        what, name = str(self.refers_to), name_key(text.removeprefix(self.sigil[0]))
        by_id = scope.named(what, f"<{self.sigil}{_read_id(text, self.sigil)}>")
        return _only(by_id or scope.named(what, name), text)


class ChannelKind(ListedKind):
    """This kind takes one of the server's channels."""

    expected, refers_to, sigil = tr("a text channel or thread of this server"), "channel", "#"


class RoleKind(ListedKind):
    """This kind takes one of the server's roles."""

    expected, refers_to, sigil = tr("a role of this server"), "role", "@&"


@dataclass
class IdKind(Kind):
    """A setting keeps only a channel's or a role's id, so that it outlives a change of name."""

    of: ListedKind

    def __post_init__(self) -> None:
        self.expected, self.refers_to = self.of.expected, self.of.refers_to

    def parse(self, text: str, scope: Scope | None) -> int:
        if found := self.of.parse(text, scope).id if scope else _read_id(text, self.of.sigil):
            return int(found)
        raise BadValue


class EmojiKind(Kind):
    """This kind takes an emoji as itself or by its :name:."""

    expected, refers_to = tr("one emoji, either a standard one or this server's own"), "emoji"

    def parse(self, text: str, scope: Scope | None) -> Emoji:
        if scope is None and re.fullmatch(r"<a?:\w+:[0-9]+>", text):
            return Emoji(text)
        for own in scope.server.emojis if scope else ():
            if text == own or text.strip(":").casefold() == own.split(":")[1].casefold():
                return own
        import emoji  # its tables take megabytes, and most runs never need them

        # Discord takes only an emoji's complete form, so go by way of its name.
        known = emoji.EMOJI_DATA.get(text) or emoji.EMOJI_DATA.get(text.replace("\ufe0f", ""))
        name = known["en"] if known else text[:_LONGEST_NAME]
        if not emoji.is_emoji(found := emoji.emojize(name, language="en" if known else "alias")):
            raise BadValue
        return Emoji(found)


def _read_id(text: str, sigil: str) -> int | None:
    found = re.fullmatch(rf"<{sigil}([0-9]{{1,19}})>|([0-9]{{1,19}})", text)
    number = int(found[1] or found[2]) if found else 0
    return number if 0 < number < 2**63 else None


def _only(matches: Sequence[T], name: str) -> T:
    if len(matches) > 1:
        unclear = tr("{name:code} could be {choices}. Use a mention instead.")
        raise BadValue(md(unclear, name=name, choices=listing(matches[:5], "or")))
    if not matches:
        raise BadValue
    return matches[0]
