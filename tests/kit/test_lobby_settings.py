"""The kit's lobby shows a changed setting."""

from dataclasses import dataclass
from pathlib import Path

from kit import race
from parlorbot import Settings, kit, setting
from support.toys import start, toy


@dataclass(frozen=True)
class RaceSettings(Settings):
    laps: int = setting(3, "How many laps.")


def test_an_open_lobby_is_redrawn_for_the_servers_change_and_the_channels(open_parlor, shared):
    folder = Path(race.__file__).parent / "migrations"
    models = [race.RaceSeat, race.RaceRating]
    game = toy("race", models=models, migrations=folder, settings=RaceSettings)

    def draw(ctx, seats):
        return [f"Laps: {ctx.settings.laps}"]

    lobby = kit.Lobby(game, race.RaceSeat, print, title="Race", shared=shared, draw=draw)

    @game.command
    def gather(ctx):
        """Open a lobby."""
        lobby.open(ctx)

    parlor = start(open_parlor, game)
    card = parlor.owner.slash("/race gather").message
    parlor.owner.say("!games set race laps 4")
    assert "Laps: 4" in card.text
    parlor.owner.say("!games set race laps 5 in #general")
    assert "Laps: 5" in card.text
