"""Times every parser of users' input on the worst inputs that we know, at its size limit.

Each case runs in a process of its own under a memory cap, through the real engine where a player
can reach it. `make bench-parsers` fails if any takes a second, or runs out of memory.
"""

import itertools
import json
import multiprocessing
import resource
import string
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import structlog

from parlorbot.admin import CannotRun
from parlorbot.api.files import MOST_TOML_ITEMS
from parlorbot.config import load_config
from parlorbot.environment import load_environment
from parlorbot.plugins import discover
from parlorbot_sandbox.parlor import Parlor
from parlorbot_wordbattle.quests import library

MOST_SECONDS = 1
MEMORY_CAP = 512 * 2**20
GIVE_UP_SECONDS = 20
MARKS = "\u0315\u0301\u0316"  # in the opposite of their canonical order
# Discord allows a message 4,000 characters, and a slash command's option this many.
OPTION = 6000


def fill(size, piece, head="", tail=""):
    """Repeat `piece`, with any {} in it counting up, to just under `size` bytes."""
    room, pieces = size - len(f"{head}{tail}".encode()), []
    names = map("".join, itertools.product(string.ascii_lowercase, repeat=4))
    if "{}" not in piece:
        return head + piece * (room // len(piece.encode())) + tail
    while (room := room - len(piece.replace("{}", "abcd").encode())) >= 0:
        pieces.append(piece.replace("{}", next(names)))
    return head + "".join(pieces) + tail


def toml(size, piece, head="", tail=""):
    """Like `fill`, but within the limit on items too, so that the file is really parsed."""
    items = sum(map(piece.count, "=,.["))
    longest = (MOST_TOML_ITEMS - 50) * len(piece.replace("{}", "abcd")) // items if items else size
    return fill(min(size, longest), piece, head, tail)


def text_shapes(size):
    pieces = ["a", " ", "\n", "\r", "a,", "a ", "<", "<@", '"', "*", "[", "1 ", ":", "#", "> ", "ﷺ"]
    return {repr(each): "x" + fill(size - 2, each) + "x" for each in [*pieces, MARKS, "{}\n"]}


def toml_shapes(size, head=""):
    return {
        "one deep key": fill(size, "a.", head, "a=1"),
        "deepest keys": toml(size, "{}" + ".a" * 9 + "=1\n", head),
        "deepest headings": toml(size, "[{}" + ".a" * 9 + "]\n", head),
        "headings": toml(size, "[{}]\n", head),
        "brackets": fill(size, "[", head + "a="),
        "a long list": toml(size, "1,", head + "a=[", "]"),
        "a long number": fill(size, "f", head + "prefix=0x"),
        "quotes": fill(size, '"', head),
        "escapes": fill(size, '\\"', head + 'a="""'),
        "empty lines": fill(size, "\n", head, "!"),
        "unknown keys": toml(size, "{}=1\n", head),
        "marks in a key": fill(size, MARKS, head + '"a', '"=1'),
    }


def word_lists():
    size, head = 999_999, "word,type\n"
    cases = text_shapes(size)
    cases |= {f"{name} under a heading": head + text[20:] for name, text in cases.items()}
    for piece in ('"{}",', '"a"\n', ',"', '""', "“,", "1.", "1.{}\n", "{},a\n", "a;|,\t", '" '):
        cases[repr(piece)] = fill(size, piece)
    cases["most rows"] = fill(size, "{},a\n", head)
    cases["widest rows"] = fill(size, ("ﷺ" * 15 + ",") * 99 + "\n")
    cases["most JSON words"] = fill(size, '"{}",', "[", '"a"]')
    cases["most JSON records"] = fill(size, '{"word":"{}"},', "[", '{"word":"a"}]')
    cases["deep JSON"] = fill(size, "[")
    for name, text in cases.items():
        yield name, lambda bot, data=text: upload(bot, "/shibboleth wordlist", data)


def imports():
    cases = toml_shapes(100_000) | {"unknown games": toml(100_000, "[games.{}]\n")}
    for key in ("log_channel", "allowed_channels", "success_emoji", "min_length"):
        for piece in (MARKS, ":", "c1 "):
            cases[f"{key} of {piece!r}"] = fill(100_000, piece, f'[games.snake]\n{key}="a', '"')
    names = " ".join(f"c{n}" for n in range(200))
    cases["200 channels"] = "".join(
        f'[games.{game.name}]\nallowed_channels="general {names[3:]}"\n'
        for game in discover().games
    )
    for name, text in cases.items():
        yield name, lambda bot, data=text: upload(bot, "/games import", data)


def score_files():
    size, head = 1_999_999, "id,score\n"
    cases = text_shapes(size)
    cases |= {f"{name} under a heading": head + text[20:] for name, text in cases.items()}
    ids = range(10**17 + 1, 10**17 + 150_001, 3)
    cases["most rows"] = head + "".join(f"{each},{each % 1000}\n" for each in ids)
    cases["most entries"] = json.dumps({each: each % 1000 for each in ids})
    cases["unknown names"] = fill(size, "{},1\n", head)
    cases["a wide heading"] = fill(size, "a,1\n", "id,score" + "," * 1_800_000 + "\n")
    cases["most blank lines"] = "x" + "\t\n" * 199_999 + "x"
    cases["deep JSON"] = fill(size, '{"a":')
    cases["a long number"] = fill(size, "9", '{"a":', "}")
    for name, text in cases.items():
        yield name, lambda bot, data=text: upload(bot, "/games scores import", data, game="snake")


def operator_files():
    def read(bot, name, text):
        (bot.config.folder / name).write_text(text, "utf-8")
        with suppress(CannotRun):
            path = bot.config.folder / "settings.toml"
            load_config(path, load_environment(path, {}))

    for name, text in toml_shapes(100_000).items():
        yield name, lambda bot, text=text: read(bot, "settings.toml", text)
    for name, text in text_shapes(100_000).items():
        yield f".env of {name}", lambda bot, text=text: read(bot, ".env", text)


def quests():
    def read(bot, text):
        (bot.config.folder / "big.toml").write_text(text, "utf-8")
        library.load(bot.config.folder)

    size, title = library.MOST_BYTES, 'title="T"\n'
    scene = '[[scene]]\nname="{}"\ntext="T"\n'
    cases = toml_shapes(size, title) | {
        "scenes that lead nowhere": toml(size, scene + 'next="x{}"\n', title),
        "scenes that end": toml(size, scene + 'ending="E"\n', title),
        "unknown memories": toml(size, scene + 'ending="E"\nremember="{}"\nforget="x{}"\n', title),
        "trials": toml(size, scene + '[scene.trial]\nwin="{}"\nlose="{}"\ncount=20\n', title),
        "listed words": fill(
            size,
            "rabbit{},",
            f'{title}[[scene]]\nname="a"\ntext="T"\n[scene.trial]\nwin="a"\nlose="a"\nwords="',
            '"',
        ),
    }
    for piece in ("[if ", "{", "{ ", MARKS, "[if a]\\n"):
        for key in ("text", "name", "next"):
            cases[f"{key} of {piece!r}"] = fill(size, piece, f'{title}[[scene]]\n{key}="a', '"')
    for name, text in cases.items():
        yield name, lambda bot, text=text: read(bot, text)


def typed_lines():
    """Each shape as chat in every game's channel, and as the arguments of every command."""

    def slowest(bot, text):
        times = []
        for game in discover().specs():
            owner = bot.owner.at(bot.rooms.get(game.name, bot.general))
            starts = ["", "!", *(f"!{game.name} {' '.join(it.name)} " for it in game.commands)]
            for start in starts + ["!games set snake allowed_channels "] * (game.name == "games"):
                if "forget" not in start:
                    times.append(timed(owner.say, (start + text)[:OPTION]))
        return max(times)

    for name, text in text_shapes(2 * OPTION).items():
        yield name, lambda bot, text=text: slowest(bot, text)


def upload(bot, command, text, **options):
    bot.owner.slash(command, file=("file", text.encode()), **options)


def timed(function, *args):
    started = time.perf_counter()
    own = function(*args)
    return own if isinstance(own, float) else time.perf_counter() - started


def open_server(folder, logs):
    bot = Parlor(discover().games, folder, logs)
    bot.rooms = {game.name: bot.channel(game.name) for game in bot.games}
    for game in bot.games:
        bot.enable(game.name)
        bot.owner.at(bot.rooms[game.name]).say(f"!{game.name} {game.opener}")
    for number in range(495):  # Discord allows 500
        bot.channel(f"c{number}")
    return bot


def measure(case, results):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with tempfile.TemporaryDirectory() as folder, structlog.testing.capture_logs() as logs:
        seconds = timed(case, open_server(Path(folder), logs))
    results.put((seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024))


def main():
    fork, failed = multiprocessing.get_context("fork"), False
    print("| parser | cases | slowest | seconds | most memory, MB |\n|---|---|---|---|---|")
    for group in (word_lists, imports, score_files, operator_files, quests, typed_lines):
        found = {}
        for name, case in group():
            process = fork.Process(target=measure, args=(case, results := fork.SimpleQueue()))
            process.start()
            process.join(GIVE_UP_SECONDS * (10 if group is typed_lines else 1))
            process.kill()
            found[name] = (GIVE_UP_SECONDS, 0) if results.empty() else results.get()
            if found[name][0] >= MOST_SECONDS:
                failed = True
                print(f"Too slow: {group.__name__}, {name}: {found[name][0]:.2f}", file=sys.stderr)
        worst, memory = max(found, key=found.get), max(each for _, each in found.values())
        title = group.__name__.replace("_", " ")
        print(f"| {title} | {len(found)} | {worst} | {found[worst][0]:.2f} | {memory:.0f} |")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
