"""Saves and restores a bot in mid-play: its database, and what Discord shows.

`python -m released.mid_play FOLDER`, run at a release, writes that release's two files.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import structlog

from parlorbot.plugins import discover
from parlorbot_sandbox.discord.model import Channel, Member, Message, Role, Server, User
from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.parlor import Parlor
from parlorbot_wordbattle.models import Round
from released.v1 import parlorbot_relay

_MESSAGE_FIELDS = ("id", "content", "embeds", "components", "reactions", "pinned")


def games():
    return [*discover().games, parlorbot_relay.game]


def restore(parlor, folder, downtime):
    """Start the bot on a release's database, after `downtime` seconds. Gives the server."""
    saved = json.loads((folder / "discord.json").read_text("utf-8"))
    with parlor.stopped():
        parlor.config.database.unlink()
        with closing(sqlite3.connect(parlor.config.database)) as database:
            database.executescript((folder / "database.sql").read_text("utf-8"))
        parlor.advance(saved["now"] + downtime - parlor.now)
        parlor.discord.servers.clear()
        return _rebuild(parlor.discord, saved)


def person(parlor, server, name, channel):
    [member] = [each for each in server.members.values() if each.name == name]
    [room] = [each for each in server.channels.values() if each.name == channel]
    return Person(parlor.discord, server, member, room)


def _rebuild(world, saved):
    server = world.servers[saved["id"]] = Server(saved["id"], "Released", saved["owner"])
    server.roles = {each["id"]: Role(**each) for each in saved["roles"]}
    for each in saved["members"]:
        user = world.bot if each["is_bot"] else User(each["id"], each["username"])
        roles = [server.roles[role] for role in each["roles"]]
        world.users[user.id] = user
        server.members[user.id] = Member(user, each["nickname"], roles, each["joined_at"])
    for each in saved["channels"]:
        channel = Channel(each["id"], each["name"], server, each["topic"])
        world.channels[channel.id] = server.channels[channel.id] = channel
        for fields in each["messages"]:
            author = world.users.get(fields.pop("author"), world.bot)
            channel.messages.append(Message(channel=channel, author=author, **fields))
            world.messages[fields["id"]] = channel.messages[-1]
    server.commands, world.global_commands = saved["commands"], saved["global_commands"]
    return server


def _describe(parlor):
    def message(each):
        return {name: getattr(each, name) for name in _MESSAGE_FIELDS} | {"author": each.author.id}

    def member(each):
        own = {"nickname": each.nickname, "joined_at": each.joined_at}
        user = {name: getattr(each.user, name) for name in ("id", "username", "is_bot")}
        return user | own | {"roles": [role.id for role in each.roles]}

    def channel(each):
        shown = [message(it) for it in each.messages if not it.deleted]
        return {"id": each.id, "name": each.name, "topic": each.topic, "messages": shown}

    server = parlor.server
    return {
        "now": parlor.now,
        "id": server.id,
        "owner": server.owner_id,
        "roles": [vars(each) for each in server.roles.values()],
        "members": [member(each) for each in server.members.values()],
        "channels": [channel(each) for each in server.channels.values()],
        "commands": server.commands,
        "global_commands": parlor.discord.global_commands,
    }


def _last(person, label):
    shown = (each for each in reversed(person.channel.messages) if person.sees(each))
    return next(each for each in shown if label in each.labels)


def _play(parlor):
    """Leave every game at each of the moments where it waits on a timer or a button."""
    for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"):
        parlor.member(name)
    for game in parlor.games:
        parlor.enable(game.name)
    parlor.enable("snake", min_length=4, success_emoji="✅")
    parlor.enable("relay", seconds=600)
    parlor.owner.slash("/games prefix", prefix="?")
    parlor.owner.slash("/games list")
    parlor.people[1].slash("/privacy forget")

    def room(name, *people):
        parlor.channel(name)
        return [person(parlor, parlor.server, each, name) for each in people]

    def solve(who):
        who.say(Round.here(who.channel.id).word)

    def battle(name, *lines):
        ann, bob, cat = room(name, "Ann", "Bob", "Cat")
        ann.say("?wordbattle")
        bob.say("join")
        for line in lines:
            ann.say(line)
        return ann, bob, cat

    for name in ("report", "report 2", "report 3"):
        ann, *_ = battle(name, "rounds 1", "start")
        parlor.advance(4)
        solve(ann)
    olive, ann, bob = room("snake", "Olive", "Ann", "Bob")
    olive.slash("/snake add")
    for who, word in [(ann, "apple"), (bob, "eagle"), (ann, "zebra"), (bob, "mango")]:
        parlor.advance(3)
        who.say(word)
    olive.slash("/wordbattle admin ban", member=person(parlor, parlor.server, "Ivy", "snake"))
    olive.slash("/shibboleth wordlist", file=("a", " x,".join("abcdefghijklmnopq").encode()))
    ann, bob, cat = battle("battle", "mode lms", "extras all", "ante 5", "start")
    cat.say("?cheer Ann")
    turns = battle("turns", "mode turns", "start")
    parlor.advance(4)
    for each in turns[:2]:
        if Round.here(each.channel.id):
            solve(each)
    battle("lobby")[2].say("cheer Bob")
    room("practice", "Ann")[0].say("?word")

    for name in ("quest", "camp", "invitation"):
        ann, bob = room(name, "Ann", "Bob")
        ann.say("?wordquest lift" if name == "invitation" else "?wordquest soup")
        bob.click(_last(bob, "Join"), "Join")
        if name != "invitation":
            ann.click(_last(ann, "Set out"), "Set out")
        if name == "camp":
            ann.say("?wordquest camp")
        if name == "quest":
            ann.click(_last(ann, "Squint at it"), "Squint at it")
            ann.delete(ann.say("hm"))

    olive, ann, bob = room("shiritori", "Olive", "Ann", "Bob")
    olive.slash("/start_shiritori")
    olive.slash(
        "/shiritori words allow", words=", ".join(f"{c}zzze" for c in "abcdefghklmnoprstwy")
    )
    letter = olive.channel.messages[0].text[-1].lower()
    ann.say(f"{letter}zzze")
    bob.click(bob.say("eqqq").answers[0], "Appeal")
    ann.slash("/invite_ai", personality="scholar")
    for name, names in [("veto", "Ann Bob Cat"), ("paused", "Dan Eve Fay"), ("room", "Gus Hal")]:
        first, *others = room(name, *names.split())
        for each in (first, *others):
            each.say("?shibboleth join")
        if name != "room":
            first.say("?shibboleth start")
            first.say("?gt Bob" if name == "veto" else "?pause")
    [ann] = room("relay", "Ann")
    ann.say("?relay")
    ann.say("apple")


def main(folder):
    with tempfile.TemporaryDirectory() as scratch, structlog.testing.capture_logs() as logs:
        parlor = Parlor(games(), Path(scratch), logs)
        _play(parlor)
        parlor.close()
        with closing(sqlite3.connect(parlor.config.database)) as database:
            (folder / "database.sql").write_text("\n".join([*database.iterdump(), ""]), "utf-8")
    (folder / "discord.json").write_text(json.dumps(_describe(parlor), ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
