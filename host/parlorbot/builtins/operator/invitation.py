"""This module writes the link that adds the bot to a server."""

from collections.abc import Iterable

from parlorbot import Permission
from parlorbot.admin import GameSpec

_HOST_NEEDS = (
    Permission.VIEW_CHANNEL | Permission.SEND_MESSAGES | Permission.SEND_MESSAGES_IN_THREADS
)


def invite_link(application_id: int, games: Iterable[GameSpec]) -> str:
    permissions = _HOST_NEEDS
    for game in games:
        for needed in game.permissions:
            permissions |= needed
    return (
        f"https://discord.com/oauth2/authorize?client_id={application_id}"
        f"&integration_type=0&scope=bot+applications.commands&permissions={permissions.value}"
    )
