"""This module has the option Specials."""

from collections.abc import Sequence
from typing import Literal

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import count, dotted, lines, listing
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Blow, Option, Solve, mode_of
from parlorbot_wordbattle.models import Fighter, Round, Trick
from parlorbot_wordbattle.rules.extras import EARLY_CLUES, ROUNDS_PER_SPECIAL
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordbattleSettings, WordContext
from parlorbot_wordbattle.wording import said

Name = Literal["clue", "double", "shield"]

handlers = Handlers()


class Specials(Option):
    """A solve earns a point, and a guess that spends it changes the next round."""

    name, title = "specials", "Specials"
    rule = md(
        "A solve earns a special point. Spend it with a guess, as in `planet +clue`, at most once "
        "in 3 rounds. If the guess is right, next round you get `+clue` (first and last letters, "
        "in private), `+double` (damage, or in Rounds points) or `+shield` (no damage)."
    )
    hears_every_miss = True

    def is_default(self, settings: WordbattleSettings) -> bool:
        return settings.specials

    def begun(self, fight: Fight) -> None:
        how = md("Spend one by adding {} to a guess.", _choices(fight))
        fight.say(md("-# 🌟 Specials: a solve earns a point. {}", how))

    def new_round(self, fight: Fight) -> None:
        side = mode_of(fight).side_to_play(fight)
        for each in fight.fighters:
            trick = fight.row(Trick, each)
            trick.active = None
            # With turns, a shield waits for someone else's, and the others for one's own.
            if side is None or (each in side.fighters) != (trick.coming == "shield"):
                trick.active, trick.coming = trick.coming, None

    def word_set(self, fight: Fight, round: Round) -> None:
        for each in _with_clue(fight):
            fight.ctx.dm(each.member, _early_clue(round))

    def note(self, fight: Fight) -> str:
        return lines(_describe(fight, each) for each in fight.standing)

    def buttons(self, fight: Fight) -> Sequence[Button]:
        if not fight.battle.begun:
            return ()
        token, number = fight.battle.token, fight.battle.played + 1
        found = [Button("See my early clue", see_early_clue, token)] if _with_clue(fight) else []
        if any(not _objection(fight, each, "clue", number) for each in fight.standing):
            found += [Button(f"Ready +{it}", press_special, token, it) for it in _effects(fight)]
        return found

    def missed(self, fight: Fight, fighter: Fighter, guess: Guess) -> bool:
        number = fight.battle.played + 1
        name = _declared(fight, fighter, guess)
        if name and (objection := _objection(fight, fighter, name, number)):
            fight.say(md("-# {}: {}", fight.name(fighter), objection))
        elif name:
            _spend(fight, fighter, number)
            fight.say(md("💨 {} missed, and the `+{}` is wasted.", fight.name(fighter), name))
            return True
        return False

    def adjust(self, fight: Fight, solve: Solve) -> None:
        if fight.row(Trick, solve.fighter).active == "double" and not mode_of(fight).has_combat:
            solve.add_points(solve.points, "for a double")

    def solved(self, fight: Fight, solve: Solve) -> None:
        fighter, number = solve.fighter, fight.battle.played
        name = _declared(fight, fighter, solve.guess)
        if name and (objection := _objection(fight, fighter, name, number)):
            fight.say(md("-# {}", objection))
        elif name:
            _spend(fight, fighter, number)
            fight.row(Trick, fighter).coming = name
            fight.say(md("🌟 Coming up for {}: {}.", fight.name(fighter), _effects(fight)[name]))
        if not fighter.partner:  # they use none
            fight.row(Trick, fighter).points += 1

    def shape_blow(self, fight: Fight, blow: Blow) -> None:
        if fight.row(Trick, blow.striker).active == "double":
            blow.bonuses["double strike"] = blow.base
        if fight.row(Trick, blow.victim).active == "shield":
            blow.blocked_by = "shield"


SPECIALS = Specials()


@handlers.command(bare="held", replies="quiet")
def special(ctx: WordContext, name: Name) -> None:
    """Ready a special to go with your next guess, or put it away again.

    Args:
        name: Which one.
    """
    _ready(lobby.find_fight(ctx), name)


@handlers.button(replies="private")
def press_special(ctx: WordContext, token: int, name: str) -> None:
    _ready(lobby.still_on(ctx, token), name)


@handlers.button(replies="private")
def see_early_clue(ctx: WordContext, token: int) -> None:
    fight, round = lobby.still_on(ctx, token), Round.here(ctx.channel.id)
    if round is None or lobby.own_fighter(fight) not in _with_clue(fight):
        raise Refused(md("You have no early clue now. Add `+clue` to a guess to get one."))
    ctx.reply(_early_clue(round))


def _ready(fight: Fight, name: str) -> None:
    if not SPECIALS.applies(fight):
        switch = said(fight.ctx, "extras specials")
        raise Refused(md("Specials are off in this battle. In a lobby, type {}.", switch))
    fighter = lobby.own_fighter(fight)
    if fighter.is_out:
        raise Refused("You are out of this battle.")
    trick = fight.row(Trick, fighter)
    if trick.readied == name:
        trick.readied = None
        fight.ctx.reply(md("`+{}` is put away.", name))
    elif objection := _objection(fight, fighter, name, fight.battle.played + 1):
        raise Refused(objection)
    else:
        trick.readied = name
        fight.ctx.reply(md("🌟 `+{}` goes with your next guess. Do that again to undo it.", name))
    fight.save()


def _effects(fight: Fight) -> dict[str, str]:
    found = {"clue": "the first and last letters, in private", "double": "double points"}
    if mode_of(fight).has_combat:
        found |= {"double": "a double strike", "shield": "a shield"}
    return found


def _choices(fight: Fight) -> Markdown:
    return listing((md("`+{}`", name) for name in _effects(fight)), "or")


def _declared(fight: Fight, fighter: Fighter, guess: Guess) -> str | None:
    trick = fight.row(Trick, fighter)
    name, trick.readied = guess.special or trick.readied, None
    return name


def _objection(fight: Fight, fighter: Fighter, name: str, round_number: int) -> str:
    """Why the fighter can't declare it in that round. A refused special costs nothing."""
    trick = fight.row(Trick, fighter)
    if name not in _effects(fight):
        return md("There is no `+{}` in this battle. Pick {}.", name, _choices(fight))
    if not trick.points:
        return "A special costs a special point. Solve a word first to earn one."
    if mode_of(fight).has_length and round_number >= fight.battle.length:
        return "A special works in the next round, and this one is the last."
    if round_number < trick.allowed_from:
        return f"Your next special can be declared in round {trick.allowed_from}."
    if trick.coming:
        return md("Your `+{}` is still to come.", trick.coming)
    return ""


def _spend(fight: Fight, fighter: Fighter, round_number: int) -> None:
    trick = fight.row(Trick, fighter)
    trick.points -= 1
    trick.allowed_from = round_number + ROUNDS_PER_SPECIAL


def _with_clue(fight: Fight) -> list[Fighter]:
    return [each for each in fight.standing if fight.row(Trick, each).active == "clue"]


def _early_clue(round: Round) -> Markdown:
    return md("🌟 {} · **{}**", round.letters, dotted(*map(round.clue, EARLY_CLUES)))


def _describe(fight: Fight, fighter: Fighter) -> str:
    trick = fight.row(Trick, fighter)
    wait = f" (from round {trick.allowed_from})" * (trick.allowed_from > fight.battle.played + 1)
    state = dotted(
        md("**+{}** now", trick.active) if trick.active else "",
        f"+{trick.coming} to come" if trick.coming else "",
        count(trick.points, "special point") + wait if trick.points else "",
    )
    return md("🌟 {} · {}", fight.name(fighter), state) if state else ""
