"""This module runs a battle from its beginning to its end, in the same way for every mode."""

from fractions import Fraction

from parlorbot import Embed, Handlers, Markdown, md
from parlorbot.kit import count, lines, listing
from parlorbot_wordbattle.battle import pay, report
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Outcome, Solve, hooks_of, mode_of
from parlorbot_wordbattle.models import BoughtClue, Fighter, Round
from parlorbot_wordbattle.records import characters, standings, words
from parlorbot_wordbattle.rounds import play
from parlorbot_wordbattle.rounds.activity import ACTIVITIES
from parlorbot_wordbattle.rules import scoring
from parlorbot_wordbattle.rules.puzzles import Guess
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import RED, fighter_mention

ACTIVITY = "battle"
WATCHED_ACTIVITY = "watched battle"
"""For rounds in which every wrong guess matters. In the others, a wrong guess loads nothing."""

handlers = Handlers()


def begin(fight: Fight) -> None:
    ctx, mode = fight.ctx, mode_of(fight)
    fight.battle.begun = True
    for fighter in fight.people:
        characters.ensure(ctx.server.id, fighter.member)
    for fighter in fight.fighters:
        character = fight.character(fighter)
        fighter.level, fighter.rank = fight.level_now(fighter), standings.rank(ctx, character)
        fighter.weapon, fighter.armour = character.weapon, character.armour
    sides = (listing(fighter_mention(it.member) for it in side.fighters) for side in fight.sides)
    fight.say(md("⚔️ **{}:** {}", mode.title, md(" vs ").join(sides)), mode.goal(fight.battle))
    for hooks in hooks_of(fight):
        hooks.begun(fight)
    fight.say("Get ready…")
    ctx.post(*fight.take_news(), ping=[each.member for each in fight.people])
    _pause(fight)


@handlers.timer(raced=True)
def next_round(ctx: WordContext) -> None:
    fight = Fight.load(ctx)
    battle, wanted = fight.battle, ctx.settings.wanted
    for hooks in hooks_of(fight):
        wanted = hooks.choose_words(fight, wanted)
    drawn = words.draw_for_battle(ctx.server.id, wanted, ctx.random, ctx.now)
    if drawn is None:
        advice = "A manager can allow more lengths, or a wider vocabulary, with /games set."
        end(fight, Outcome(f"I have no word that fits this server's settings. {advice}", (), True))
        return
    if not battle.replaying:
        for hooks in hooks_of(fight):
            hooks.new_round(fight)
    battle.replaying = False
    fight.save()
    tell(fight)
    of_how_many = f" of {battle.length}" if mode_of(fight).has_length else ""
    watched = any(hooks.hears_every_miss for hooks in hooks_of(fight))
    referee = ACTIVITIES[WATCHED_ACTIVITY if watched else ACTIVITY]
    round = play.begin(ctx, referee, drawn, f"Round {battle.played + 1}{of_how_many}")
    for hooks in hooks_of(fight):
        hooks.word_set(fight, round)


def solved(fight: Fight, fighter: Fighter, round: Round, guess: Guess) -> None:
    ctx, battle = fight.ctx, fight.battle
    seconds = play.solving_time(ctx, round)
    play.end(ctx, round)
    battle.played, battle.solved, battle.unsolved_run = battle.played + 1, battle.solved + 1, 0
    fighter.solves += 1
    if fighter.fastest_seconds is None or seconds < fighter.fastest_seconds:
        fighter.fastest_seconds, fighter.fastest_word = seconds, guess.word

    factor = pay.count_round(fight, fighter)
    solve = Solve(fighter, round, guess, scoring.points(round.value, factor))
    for hooks in hooks_of(fight):
        hooks.adjust(fight, solve)
    points = pay.give_points(fight, fighter, solve.points)
    gold = pay.give_gold(fight, fighter, scoring.gold_for(solve.points), "Round won")

    reward = "" if fighter.partner else _reward(fight, solve, factor, points, gold)
    fight.say(play.tell_solve(fighter_mention(fighter.member), guess, seconds, reward))
    fight.say(play.tell_meaning(round, guess))
    for hooks in hooks_of(fight):
        hooks.solved(fight, solve)
    ctx.reply(*fight.take_news())
    carry_on(fight)


def unsolved(fight: Fight, round: Round) -> None:
    fight.battle.played += 1
    fight.battle.unsolved_run += 1
    fight.say(play.tell_timeout(round))
    for hooks in hooks_of(fight):
        hooks.unsolved(fight)
    tell(fight)
    carry_on(fight)


def call_off_round(fight: Fight) -> Markdown:
    """End any round, with its clues refunded. Returns what to say of it."""
    if round := Round.here(fight.ctx.channel.id):
        for bought in BoughtClue.filter(round=round):
            if buyer := fight.fighter(bought.member):
                buyer.clue_gold = max(0, buyer.clue_gold - round.price(bought.number))
    return play.call_off(fight.ctx)


def replay(fight: Fight) -> None:
    """Set a new word for a round that was called off."""
    fight.battle.replaying = True
    _pause(fight)


def go_on_without(fight: Fight, news: str) -> None:
    """After a fighter has been taken out in the middle of things."""
    fight.say(news)
    if outcome := _verdict(fight):
        end(fight, outcome)
        return
    mode_of(fight).fighter_left(fight)
    redraw(fight)


def redraw(fight: Fight) -> None:
    """Save a battle that has begun, tell its news, and bring its board up to date."""
    fight.save()
    tell(fight)
    if round := Round.here(fight.ctx.channel.id):
        play.CARD.refresh(fight.ctx, round)


def end(fight: Fight, outcome: Outcome, *, rematch: bool = True) -> None:
    ctx = fight.ctx
    ctx.cancel(next_round)
    fight.say(call_off_round(fight))
    if fight.battle.solved:
        pay.settle(fight, outcome)
    for hooks in hooks_of(fight):
        hooks.ended(fight, outcome)
    ctx.post(*fight.take_news(), *report.compose(fight, outcome, rematch))
    fight.battle.delete_instance()
    ctx.release()


def board(fight: Fight) -> Embed:
    notes = (hooks.note(fight) for hooks in hooks_of(fight))
    return Embed(text=lines([mode_of(fight).board(fight), *notes]), colour=RED)


def carry_on(fight: Fight) -> None:
    """After a round: to the mode's prompt, the end or the next round."""
    if mode_of(fight).prompt(fight):
        fight.save()
    elif outcome := _verdict(fight):
        end(fight, outcome)
    else:
        _pause(fight)


def _verdict(fight: Fight) -> Outcome | None:
    left = fight.standing_sides
    winners = left if len(left) < 2 else mode_of(fight).winners(fight)
    if winners is not None:
        is_won = fight.battle.solved
        return Outcome("", tuple(winners)) if is_won else Outcome("No word was solved.")
    if fight.battle.unsolved_run >= scoring.MOST_UNSOLVED:
        return Outcome(f"{scoring.MOST_UNSOLVED} words in a row went unsolved.")
    if all(each.partner or each.has_left for side in left for each in side.fighters):
        return Outcome("Only sparring partners were left.")
    return None


def _pause(fight: Fight) -> None:
    fight.save()
    fight.ctx.after(fight.ctx.settings.pause_seconds, next_round)


def tell(fight: Fight) -> None:
    if news := fight.take_news():
        fight.ctx.post(*news)


def _reward(fight: Fight, solve: Solve, factor: Fraction, points: int, gold: int) -> Markdown:
    kind = "sparring" if fight.is_sparring else "handicap" if factor < 1 else "underdog"
    scaled = f" × {float(factor):.2f}, {kind}" if factor != 1 else ""
    sums = ", ".join([f"{solve.round.value}{scaled}", *solve.additions])
    is_capped = points < solve.points or gold < scoring.gold_for(solve.points)
    why = f" ({sums})" if (scaled or solve.additions) and not is_capped else ""
    cap = md("\n-# You've reached today's cap on sparring pay. Fighting people has no cap.")
    reward = md("**+{}**{} and {} gold", count(points, "point"), why, gold)
    return reward + cap if is_capped else reward
