"""This module reads and stores what delivery must remember between events."""

import json

from parlorbot.engine.config import Config
from parlorbot.storage.tables import CommandsRow, ErasureRow, TopicRow, upsert


def find_topic_edits(channel_id: int) -> tuple[float, float]:
    row = TopicRow.get_or_none(channel=channel_id)
    return (row.earlier, row.later) if row else (0, 0)


def save_topic_edits(server_id: int, channel_id: int, earlier: float, later: float) -> None:
    upsert(TopicRow, channel=channel_id, server=server_id, earlier=earlier, later=later)


def find_erasures(config: Config) -> list[tuple[int, int]]:
    """List each server of this process that has yet to forget someone, with that member."""
    return [(row.server, row.member) for row in ErasureRow.select() if config.serves(row.server)]


def find_command_id(server_id: int, name: str) -> str | None:
    """Get Discord's id for a server's slash command, or with 0 a global one."""
    row = CommandsRow.get_or_none(server=server_id)
    return json.loads(row.ids).get(name) if row and row.ids else None


class CommandDigests:
    """This has the digest of each list of slash commands as it was last written.

    They are mirrored in memory, since at the start every server asks for its own.
    """

    def __init__(self, config: Config) -> None:
        rows = CommandsRow.select(CommandsRow.server, CommandsRow.digest).tuples().iterator()
        self._by_server: dict[int, str] = {at: it for at, it in rows if config.serves(at)}

    def get(self, server_id: int) -> str | None:
        """Get a server's digest, or with 0 that of the global commands."""
        return self._by_server.get(server_id)

    def save(self, server_id: int, digest: str, ids: dict[str, str]) -> None:
        upsert(CommandsRow, server=server_id, digest=digest, ids=json.dumps(ids))
        self._by_server[server_id] = digest

    def erased(self, server_id: int) -> None:
        self._by_server.pop(server_id, None)
