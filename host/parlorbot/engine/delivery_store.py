"""These functions read and store what delivery must remember between events."""

from parlorbot.engine.config import Config
from parlorbot.engine.effects import Effect
from parlorbot.storage.tables import CommandsRow, ErasureRow, MessageRow, TopicRow, upsert


def find_message(effect: Effect, key: str) -> int | None:
    row = MessageRow.get_or_none(channel=effect.channel_id, game=effect.game, key=key)
    return row.message if row else None


def find_key(game: str, channel_id: int, message_id: int | None) -> str | None:
    row = message_id and MessageRow.get_or_none(channel=channel_id, game=game, message=message_id)
    return row.key if row else None


def set_message(server_id: int, effect: Effect, key: str, message_id: int) -> None:
    """Make the key mean that message, or with 0 none."""
    if message_id:
        place = {"channel": effect.channel_id, "game": effect.game, "key": key}
        upsert(MessageRow, **place, server=server_id, message=message_id)
    else:
        MessageRow.delete_by_id((effect.channel_id, effect.game, key))


def forget_message(effect: Effect, key: str, message_id: int) -> None:
    """Drop the key of a message that is gone, unless it has come to mean another."""
    if find_message(effect, key) == message_id:
        set_message(0, effect, key, 0)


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


def save_commands_digest(server_id: int, digest: str) -> None:
    upsert(CommandsRow, server=server_id, digest=digest)
