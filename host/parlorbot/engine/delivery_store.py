"""These functions read and store what delivery must remember between events."""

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


def find_commands_digest(server_id: int) -> str | None:
    row = CommandsRow.get_or_none(server=server_id)
    return row.digest if row else None


def find_command_id(server_id: int, name: str) -> str | None:
    """Get Discord's id for a server's slash command, or with 0 a global one."""
    row = CommandsRow.get_or_none(server=server_id)
    return json.loads(row.ids).get(name) if row and row.ids else None


def save_commands_digest(server_id: int, digest: str, ids: dict[str, str]) -> None:
    upsert(CommandsRow, server=server_id, digest=digest, ids=json.dumps(ids))
