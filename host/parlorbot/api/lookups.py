"""The kinds of value that name something in a server."""

import re
import unicodedata
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from parlorbot.api.entities import Channel, Emoji, Member, Role, Server
from parlorbot.api.errors import Refused
from parlorbot.api.kinds import BadValue, Kind, ListKind, Scope
from parlorbot.api.text import Markdown, clip, listing, md

_Named = TypeVar("_Named", bound=Member | Channel | Role)


class MemberKind(Kind):
    expected = "a member's @mention, or the name of someone who has played here"
    takes_rest = True

    def parse(self, text: str, scope: Scope | None) -> Member:
        assert scope, "no setting holds a member"
        member_id = _read_id(text, "@!?")
        member = scope.member(member_id) if member_id else None
        return member or _only(scope.members_named(text.removeprefix("@")), text)


def read_members(text: str, scope: Scope, among: Iterable[Member]) -> list[Member]:
    known = list(among)
    for strangers_too in (False, True):
        try:
            return list(ListKind(MemberKind()).parse(text, _Among(scope, known, strangers_too)))
        except BadValue as bad:
            if bad.hint:
                raise Refused(bad.hint) from None
            unknown = bad.culprit
    if unknown is None:
        raise Refused("I need at least one name or @mention.")
    raise Refused(md("I don't know who {:code} is. Try an @mention.", clip(unknown, 40)))


@dataclass
class _Among:
    scope: Scope
    members: Sequence[Member]
    strangers_too: bool

    @property
    def server(self) -> Server:
        return self.scope.server

    def member(self, member_id: int) -> Member | None:
        return self.scope.member(member_id)

    def members_named(self, name: str) -> Sequence[Member]:
        fitting = [m for m in self.members if name_key(name) in map(name_key, (m.name, m.username))]
        return fitting or (self.scope.members_named(name) if self.strangers_too else ())


def name_key(name: str) -> str:
    """Names that differ only in letter case, spacing or a phone's curly apostrophe are one."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())


class ListedKind(Kind):
    """A channel or a role, given by mention, id or name."""

    takes_rest = True
    sigil: str

    @abstractmethod
    def candidates(self, server: Server) -> Sequence[Channel | Role]: ...

    def parse(self, text: str, scope: Scope | None) -> Channel | Role:
        assert scope, "settings hold ids, through IdKind"
        wanted_id, name = _read_id(text, self.sigil), name_key(text.removeprefix(self.sigil[0]))
        candidates = self.candidates(scope.server)
        by_id = [each for each in candidates if each.id == wanted_id]
        return _only(by_id or [each for each in candidates if name_key(each.name) == name], text)

    def suggestions(self, server: Server) -> Mapping[str, str]:
        return {each.mention: str(each) for each in self.candidates(server)}


class ChannelKind(ListedKind):
    expected = "a text channel or thread of this server"
    sigil = "#"

    def candidates(self, server: Server) -> Sequence[Channel]:
        return server.channels


class RoleKind(ListedKind):
    expected = "a role of this server"
    sigil = "@&"

    def candidates(self, server: Server) -> Sequence[Role]:
        return server.roles


@dataclass
class IdKind(Kind):
    """A setting keeps only the id, so that it outlives a change of name."""

    of: ListedKind

    def __post_init__(self) -> None:
        self.expected = self.of.expected

    def parse(self, text: str, scope: Scope | None) -> int:
        if scope:
            return self.of.parse(text, scope).id
        if stored := _read_id(text, self.of.sigil):
            return stored
        raise BadValue

    def show(self, value: int) -> Markdown:
        return Markdown(f"<{self.of.sigil}{value}>")

    def export(self, value: int, server: Server) -> str:
        """By name, unless that would not read back as this one alone."""
        candidates = self.of.candidates(server)
        name = next((each.name for each in candidates if each.id == value), "")
        is_unique = sum(name_key(each.name) == name_key(name) for each in candidates) == 1
        reads_back = is_unique and not re.search(r'[,"“<]', name)
        return self.of.sigil[0] + name if reads_back else str(value)

    def is_gone(self, value: int, server: Server) -> bool:
        return all(each.id != value for each in self.of.candidates(server))

    def suggestions(self, server: Server) -> Mapping[str, str]:
        return self.of.suggestions(server)


class EmojiKind(Kind):
    expected = "one emoji, either a standard one or this server's own"

    def parse(self, text: str, scope: Scope | None) -> Emoji:
        if scope is None and re.fullmatch(r"<a?:\w+:[0-9]+>", text):
            return Emoji(text)
        for own in scope.server.emojis if scope else ():
            if text == own or text.strip(":").casefold() == own.split(":")[1].casefold():
                return own
        import emoji  # its tables take megabytes, and most runs never need them

        # Discord takes only an emoji's complete form, so go by way of its name.
        known = emoji.EMOJI_DATA.get(text) or emoji.EMOJI_DATA.get(text.replace("\ufe0f", ""))
        found = emoji.emojize(known["en"]) if known else emoji.emojize(text, language="alias")
        if not emoji.is_emoji(found):
            raise BadValue
        return Emoji(found)

    def show(self, value: str) -> Markdown:
        return Emoji(value).mention

    def export(self, value: str, server: Server) -> str:
        return f":{value.split(':')[1]}:" if value.startswith("<") else str(value)

    def is_gone(self, value: str, server: Server) -> bool:
        # By its id, which outlives a change of name.
        own = (each.rpartition(":")[2] for each in server.emojis)
        return value.startswith("<") and value.rpartition(":")[2] not in own


def _read_id(text: str, sigil: str) -> int | None:
    found = re.fullmatch(rf"<{sigil}([0-9]{{1,19}})>|([0-9]{{1,19}})", text)
    number = int(found[1] or found[2]) if found else 0
    return number if 0 < number < 2**63 else None


def _only(matches: Sequence[_Named], name: str) -> _Named:
    if len(matches) > 1:
        choices = listing(matches[:5], "or")
        raise BadValue(md("{:code} could be {}. Use a mention instead.", name, choices))
    if not matches:
        raise BadValue
    return matches[0]
