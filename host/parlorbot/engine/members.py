"""This module keeps members' names. Without the Server Members intent, Discord lists none."""

import hmac
from functools import cached_property

from parlorbot.api import Member
from parlorbot.commands.lookups import index_names
from parlorbot.engine.recent import Recent
from parlorbot.storage.tables import MemberRow, SecretRow, upsert

_REMEMBERED = 10_000


class MemberBook:
    """The book stores names, and recalls the latest so that an unchanged one costs no write."""

    def __init__(self) -> None:
        self._stored: Recent[tuple[int, int], tuple[str, str]] = Recent(_REMEMBERED)

    def write(self, server_id: int, member: Member) -> None:
        if self._stored.get((server_id, member.id)) != (member.name, member.username):
            names = {"name": member.name, "username": member.username}
            upsert(MemberRow, server=server_id, member=member.id, is_bot=member.is_bot, **names)

    def committed(self, server_id: int, member: Member) -> None:
        self._stored[server_id, member.id] = (member.name, member.username)

    def name(self, server_id: int, member_id: int, *, may_query: bool) -> str:
        """Get a member's name, or "" if it isn't known."""
        if names := self._stored.get((server_id, member_id)):
            return names[0]
        member = self.find(server_id, member_id) if may_query else None
        return member.name if member else ""

    def erased(self) -> None:
        self._stored.clear()

    def fingerprint(self, server_id: int, member_id: int) -> str:
        return hmac.digest(self._key, f"{server_id}:{member_id}".encode(), "sha256").hex()

    @cached_property
    def _key(self) -> bytes:
        return bytes.fromhex(SecretRow.get_by_id("fingerprint").value)

    def find(self, server_id: int, member_id: int) -> Member | None:
        row = MemberRow.get_or_none(server=server_id, member=member_id)
        return _member(row) if row else None

    def everyone(self, server_id: int) -> list[Member]:
        return [*map(_member, MemberRow.select().where(MemberRow.server == server_id))]

    def by_name(self, server_id: int) -> dict[str, list[Member]]:
        """Index members by name and username here, since databases disagree on letter case."""
        return index_names(self.everyone(server_id), lambda each: (each.name, each.username))


def _member(row: MemberRow) -> Member:
    return Member(row.member, row.name, row.username, row.is_bot)
