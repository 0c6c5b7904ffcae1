"""These are the commands `parlorbot new` and `parlorbot migration`."""

import re
import sysconfig
from pathlib import Path
from string import Template

from parlorbot import Game, GameError
from parlorbot.admin import CannotRun, GameSpec, Program, describe_error, unknown_name
from parlorbot.builtins.authoring import drafts, renames, schema

TEMPLATE = Path(__file__).parent / "template"
_TAKEN_NAMES = {"games", "help", "host", "privacy", "lexicon", "sandbox"}


def new(program: Program, name: str) -> None:
    _check_name(program, name)
    folder, values = Path(name), {"name": name, "title": name.capitalize()}
    try:
        folder.mkdir()
        for source in sorted(TEMPLATE.rglob("*.template")):
            place = str(source.relative_to(TEMPLATE).with_suffix("")).replace("NAME", name)
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            text = Template(source.read_text("utf-8")).substitute(values)
            (folder / place).write_text(text, "utf-8")
    except FileExistsError:
        raise CannotRun(f"./{name} exists already. Move it, or choose another name.") from None
    except OSError as error:
        raise CannotRun(f"./{name} can't be written ({error.strerror}). Try elsewhere.") from None
    print(
        f"Wrote ./{name}. The game is in {name}/parlorbot_{name}/__init__.py. Next:\n\n"
        f'  pip install -e "./{name}[test]"\n'
        f"  pytest {name}\n"
        f"  parlorbot demo"
    )


def migration(
    program: Program, name: str, title: list[str], rename: list[str], drop: list[str]
) -> None:
    said = renames.Answers(rename, drop)
    game = installed(program, name.lower()).schema
    if not game.migrations:
        raise CannotRun(f"Give {game.name}'s Game its `models` and a `migrations` folder first.")
    folder = Path(game.migrations).resolve()
    if folder.is_relative_to(Path(sysconfig.get_path("purelib")).resolve()):
        raise CannotRun(f"{game.name} is installed as a copy. Install it with pip install -e.")
    try:
        if not schema.differences(game):
            print(f"{game.title}'s migrations match its models, so there is nothing to draft.")
            return
        words = re.findall(r"[a-z0-9]+", " ".join(title).lower()) or ["change", "tables"]
        draft = drafts.write_draft(game, words, said)
    except CannotRun:
        raise
    except Exception as error:
        raise CannotRun(f"One of {game.name}'s migrations fails. {describe_error(error)}") from None
    print(f"Drafted {draft.path}")
    for each in draft.renames:
        print(f"It renames {each.place} to {each.new}, and keeps the data.")
        if each.is_guess:
            print(f"  If the two are unrelated, delete the draft and add --drop {each.place}.")
    if draft.drops:
        print(f"It drops {', '.join(draft.drops)}, data and all.")
        if set(draft.drops) - set(drop):
            print("  If you meant to rename, delete the draft and add --rename OLD=NEW.")
    try:
        left = schema.differences(game)
    except Exception as error:
        left = [f"It fails as it stands. {describe_error(error)}"]
    if left:
        print("Finish it by hand:", *left, sep="\n  ")


def _check_name(program: Program, name: str) -> None:
    try:
        Game(name, title="A new game", description="Only its name is checked.")
    except GameError as error:
        raise CannotRun(str(error)) from None
    if name in {*_TAKEN_NAMES, *program.packages}:
        raise CannotRun(f'The name "{name}" is taken by parlorbot or a game. Choose another.')


def installed(program: Program, name: str) -> GameSpec:
    for problem in program.problems:
        if problem.name == name:
            raise CannotRun(f"{name} doesn't load. {problem.cause}")
    for game in program.games:
        if game.name == name:
            return game
    known = [game.name for game in program.games if not game.always_on]
    advice = unknown_name("installed game", name, known).replace("Remove it, or use", "Use")
    raise CannotRun(f"{advice[0].upper()}{advice[1:]} A new one needs pip install -e first.")
