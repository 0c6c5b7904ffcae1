"""The game in docs/kit.md works as it is written there."""

import re
from pathlib import Path

from peewee import IntegerField

import parlorbot as pb
from kit.race import gather, showing
from parlorbot import kit
from support.toys import toy

HERE = Path(__file__).parent


def test_the_race_is_played_to_a_rated_end(open_parlor):
    manual = (HERE.parents[1] / "docs/kit.md").read_text("utf-8")
    game = toy("race", migrations=HERE / "race/migrations")
    names = {"__name__": "manual", "game": game, "kit": kit, "pb": pb, "IntegerField": IntegerField}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    game.models = names["RaceSeat"], names["RaceRating"]
    parlor, ann, bob, _ = gather(open_parlor, game)
    lobby = ann.slash("/race start").message
    bob.click(lobby, "Join")
    ann.click(lobby, "Start")
    [board] = showing(parlor, "Roll")
    for player in [ann, bob] * 20:
        if board.labels:
            player.click(board, "Roll")
    assert re.search(r"🏆 (@\w+) wins!\n\1 is now rated 1,138", board.text)
