"""These functions work out which permissions a game needs in a channel, and which are missing."""

from collections.abc import Mapping

from parlorbot import Channel, Context, Permission, tr
from parlorbot.admin import GameSpec, Setting

# Translators: why the bot needs a permission, as in "give me Send Messages to play".
TO_PLAY = tr("to play")
# Translators: why the bot needs a permission. The threads are a game's.
_IN_THREADS = tr("to write in its threads")
_OPENING_THREADS = Permission.CREATE_PUBLIC_THREADS | Permission.CREATE_PRIVATE_THREADS


def opens_threads(game: GameSpec) -> bool:
    return any(each & _OPENING_THREADS for each in game.permissions)


def of_game(game: GameSpec) -> dict[Permission, str]:
    """Get what the game declares, and what follows from that, each with its purpose."""
    needs = dict(game.permissions)
    if opens_threads(game):
        needs.setdefault(Permission.SEND_MESSAGES_IN_THREADS, _IN_THREADS)
    return needs


def lacking(
    ctx: Context, channel: Channel, extras: Mapping[Permission, str], purpose: str = TO_PLAY
) -> dict[Permission, str]:
    """Get what the bot lacks to write in a channel, and of the `extras` that apply there."""
    granted = ctx.server.bot_permissions(channel.id)
    if Permission.VIEW_CHANNEL not in granted:  # without it, Discord withholds the rest
        return {Permission.VIEW_CHANNEL: purpose}
    if not ctx.server.may_have_threads(channel.id):
        granted |= _OPENING_THREADS  # no permission would help
    needs = {channel.send_permission: purpose, **extras}
    return {needed: why for needed, why in needs.items() if needed not in granted}


def is_written_to(setting: Setting, value: object) -> bool:
    """True if the setting names one channel, such as the log's or one for announcements."""
    return setting.kind.refers_to == "channel" and isinstance(value, int)
