"""This plugin adds `/games`, with which a server's owners choose and set up its games."""

from parlorbot import Game, hookimpl, tr
from parlorbot.builtins.games import (
    doctor,
    former_channels,
    import_export,
    language,
    panel,
    settings,
    switches,
    timezone,
)


@hookimpl
def register_game() -> Game:
    games = Game(
        "games",
        title="Games",
        description=tr("Choose and set up this server's games."),
        always_on=True,
    )
    games.include(doctor.handlers, settings.handlers, timezone.handlers, language.handlers)
    games.include(switches.handlers, import_export.handlers)
    games.include(panel.handlers, former_channels.handlers)
    return games
