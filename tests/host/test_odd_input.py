"""Random text at every command, and random arguments at every button, with every game running.

The parlor itself fails on a traceback, and on any request that Discord would refuse.
"""

import inspect
import json
from contextlib import suppress
from random import Random
from typing import get_origin

import pytest

from parlorbot.game import load_game
from parlorbot.plugins import discover
from parlorbot.storage.model import database
from parlorbot_sandbox.discord import components
from parlorbot_sandbox.discord.client import offered
from parlorbot_sandbox.discord.model import Message
from parlorbot_sandbox.discord.people import NotPossible
from parlorbot_sandbox.playground.commands import leaves

INSTALLED = discover().games
every_game = pytest.mark.parametrize(
    "game", [*discover().builtin_games, *INSTALLED], ids=lambda game: game.name
)
PIECES = [
    *[
        "0",
        "1",
        "2",
        "3",
        "-1",
        "99",
        "0.5",
        "25%",
        "nan",
        "inf",
        "1e999",
        "99999999999999999999",
        "９",
        "²",
        "-0",
        "on",
        "off",
        "none",
        "all",
        "default",
    ],
    *[
        "apple",
        "Ann",
        "bob",
        "me",
        "snake",
        "skew",
        "rounds",
        "lms",
        "w1",
        "!",
        ",",
        '"',
        "“",
        "`",
        "```",
        "*",
        "__",
        "||",
        "\\",
        "{}",
        "{0}",
        "%s",
        "'",
        ";",
        "--",
        "#",
        ">",
        "<",
    ],
    *("@everyone", "@here", "<@1>", "<@&1>", "<#1>", "<t:1:R>", "<:a:1>", "[a](http://a.b)", "\n"),
    *("\u200b", "\u202e", "İß", "🐍", "👨‍👩‍👧", "x" * 33, "*" * 101, "é" * 900, "a b " * 300),
]
NUMBERS = [0, 1, 2, 3, -1, 7, 99, 2**31, 2**53 - 1]


def usable(message):
    return [each for each in message.controls if not each.get("disabled")]


class Table:
    def __init__(self, parlor, game):
        self.parlor, self.game, self.random = parlor, game, Random(game.name)
        self.role = parlor.role("@everyone else")
        self.people = [parlor.member(name) for name in ("Ann", "Bob", "@everyone", "<@&1> *_")]
        self.pieces = [*PIECES, self.role.mention, *(each.mention for each in self.people)]
        for each in INSTALLED:
            parlor.enable(each.name)

    def play_on(self):
        """Brings the game back to life, whatever the last command did, and moves it along."""
        owner = self.parlor.owner
        owner.slash("/games prefix", prefix="!")
        if self.game.opener:
            owner.say(f"!{self.game.name} {self.game.opener}")
            for person in self.people[:3]:
                person.say("!join")
            if self.random.random() < 0.6:
                owner.say("!start")
        self.parlor.advance(self.random.choice([1, 5, 30]))

    def text(self):
        return " ".join(self.random.choices(self.pieces, k=self.random.choice([1, 1, 2, 3])))[:1900]

    def anyone(self):
        return self.random.choice([*self.people, self.parlor.owner])

    def option(self, declared):
        if "choices" in declared:
            return self.random.choice(declared["choices"])["value"]
        number = self.random.choice(
            [*NUMBERS, declared.get("min_value", 0), declared.get("max_value", 0)]
        )
        file = (
            self.text()[:50],
            self.random.choice([self.text().encode(), self.random.randbytes(99)]),
        )
        others = {5: number == 1, 6: self.anyone(), 7: self.parlor.general, 8: self.role, 11: file}
        return ({3: self.text(), 4: number, 10: number} | others)[declared["type"]]

    def control(self, handler, arguments):
        return {"custom_id": f"{self.game.name}:0:{handler}:0:{json.dumps(arguments)[1:-1]}"[:100]}

    def forge(self, person, message, control, picks):
        """What a modified client could send about a real message."""
        kind = {"component_type": 2} if picks is None else {"component_type": 3, "values": picks}
        data = {"id": 1, "custom_id": control["custom_id"], **kind}
        used = person.at(message.channel)._interact(3, "Forged", data, message)
        self.parlor.advance(0)
        return used

    def old_button(self, person, handler, arguments):
        """A button that another version of the game posted."""
        world, control = self.parlor.discord, self.control(handler, arguments)
        message = Message(world.new_id(), self.parlor.general, world.bot, "Old")
        row = {"type": 1, "components": [control | {"type": 2, "style": 1, "label": "Old"}]}
        message.components = [row]
        return person.click(world.publish(message), "Old")

    def arguments(self, count):
        pool = [*NUMBERS, *(each.id for each in self.people), True, False, None, self.text()[:20]]
        return self.random.choices(pool, k=count)

    def press_something(self):
        """Any control that the bot has shown lately, in whatever state the game is by now."""
        person = self.anyone()
        shown = [m for m in self.parlor.general.messages if usable(m) and person.sees(m)][-6:]
        if not shown:
            return None
        message = self.random.choice(shown)
        control, picks = self.random.choice(usable(message)), []
        if "options" in control:
            count = self.random.randint(control["min_values"], control["max_values"])
            picks = [each["value"] for each in self.random.sample(control["options"], count)]
        elif control["type"] != components.BUTTON:
            listed = list(offered(control, person.member.user, message.channel))
            picks = self.random.sample(listed, 1)
        person.use(message, control["custom_id"], *picks)
        return message, control

    def check_pings(self):
        players = {each.mention for each in (*self.people, self.parlor.owner)}
        for message in self.parlor.discord.messages.values():
            assert message.pinged <= players, message.content
        assert all(each.acknowledged_as for each in self.parlor.discord.interactions.values())


def everything_stored():
    tables = set(database.get_tables()) - {"host_member", "host_timer"}
    columns = {"host_claim": "channel, game"}  # a refusal moves its cursor
    queries = {table: f'SELECT {columns.get(table, "*")} FROM "{table}"' for table in tables}
    return {table: database.execute_sql(query).fetchall() for table, query in queries.items()}


@every_game
def test_random_text_at_every_command(parlor, game):
    table = Table(parlor, game)
    for command in load_game(game).commands:
        table.play_on()
        for _ in range(8):
            table.anyone().say(f"!{game.name} {' '.join(command.name)} {table.text()}")
            table.anyone().say(table.text())
        listed = [
            each for each in leaves(parlor.owner.picker) if each["name"] == command.slash_name
        ]
        for declared in listed * 6:
            wanted = (
                o for o in declared["options"] if o["required"] or table.random.random() < 0.7
            )
            options = {each["name"]: table.option(each) for each in wanted}
            with suppress(NotPossible):
                table.anyone().slash(command.slash_name, **options)
            with suppress(NotPossible, IndexError):
                table.anyone().start_typing(command.slash_name, **options)
    table.check_pings()


def hints(declared):
    return [each.annotation for each in inspect.signature(declared.handler).parameters.values()][1:]


@every_game
def test_random_arguments_at_every_button(parlor, game):
    table = Table(parlor, game)
    table.play_on()
    panel, before = parlor.owner.slash("/games list").message, everything_stored()
    for name, declared in load_game(game).buttons.items():
        for attempt in range(8):
            control = table.control(name, table.arguments(len(hints(declared)) - attempt % 2))
            picks = [table.text()[:100]] if attempt % 2 else None
            assert "expired" in table.forge(parlor.owner, panel, control, picks).text
        wrong_types = [
            1 if isinstance("", hint) else "x"
            for hint in hints(declared)
            if get_origin(hint) is not list
        ]
        for arguments in filter(None, [wrong_types, table.arguments(9)]):
            assert "expired" in table.old_button(parlor.owner, name, arguments).text
    assert "expired" in table.old_button(parlor.owner, "no_such_handler", []).text
    assert everything_stored() == before


@every_game
def test_real_buttons_pressed_at_random_by_anyone(parlor, game):
    table = Table(parlor, game)
    for _ in range(4):
        for command in load_game(game).commands:
            if table.random.random() < 0.3:
                table.play_on()
            table.anyone().say(f"!{game.name} {' '.join(command.name)}")
            for _ in range(2):
                if (pressed := table.press_something()) and pressed[0].controls:
                    odd = table.forge(table.anyone(), *pressed, ["not offered"])
                    assert "expired" in odd.text
    table.check_pings()


@every_game
def test_no_member_can_do_a_managers_deed(parlor, game):
    table = Table(parlor, game)
    table.play_on()
    ann, before = table.people[0], everything_stored()
    for command in (each for each in load_game(game).commands if each.managers):
        [declared] = [each for each in leaves(ann.picker) if each["name"] == command.slash_name]
        assert (
            "Manage Server"
            in ann.say(f"!{game.name} {' '.join(command.name)} {table.text()}").answer
        )
        with suppress(NotPossible):
            options = {each["name"]: table.option(each) for each in declared["options"]}
            assert "Manage Server" in ann.slash(command.slash_name, **options).text
    for name, declared in load_game(game).buttons.items():
        if declared.managers:
            answer = table.old_button(ann, name, [hint() for hint in hints(declared)])
            assert "Manage Server" in answer.text
    assert everything_stored() == before
