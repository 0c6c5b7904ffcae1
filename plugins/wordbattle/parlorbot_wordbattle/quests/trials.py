"""This module sets a trial's words, and says who may answer them."""

from dataclasses import replace

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import count, dotted, mention
from parlorbot_wordbattle.models import Round
from parlorbot_wordbattle.quests import drawing
from parlorbot_wordbattle.quests.models import Traveller
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.records import words
from parlorbot_wordbattle.rounds import activity, buying, play
from parlorbot_wordbattle.settings import WordContext

ACTIVITY = "quest"
HIDDEN = "•"

handlers = Handlers()


def needed(party: Party) -> int:
    return party.trial.count * (len(party.ready) if party.trial.who == "each" else 1)


def answerer(party: Party) -> Traveller | None:
    """The only one who may answer the word in play, if it isn't open to the whole party."""
    ready = party.ready
    if party.trial.who == "each":
        return min(ready, key=lambda each: each.solved)
    if party.trial.who == "hero":
        return party.hero if party.hero in ready else ready[0]
    return None


def name_stand_in(party: Party) -> None:
    """Whoever takes an absent hero's trial becomes the hero, so that the story credits them."""
    stand_in = answerer(party) if party.trial.who == "hero" else None
    if stand_in and stand_in is not party.hero:
        names = party.names([party.hero]), party.names([stand_in])
        party.ctx.post(md("{} isn't ready, so {} takes their place.", *names))
        for traveller in party.travellers:
            traveller.is_hero = traveller is stand_in


def terms(party: Party) -> Markdown:
    trial, company = party.trial, len(party.travellers) > 1
    size = count(trial.count, "word")
    who = {
        "anyone": md("{}", size),
        "each": md("{} from each of you, in turn", size),
        "hero": md("{} for {} alone", size, party.names([party.hero])),
        "together": md("{}, with the letters shared out among you", size),
    }
    is_single = (trial.count, trial.misses) == (1, 0) and trial.who != "each"
    clock = f"{trial.seconds} s" if is_single else f"{trial.seconds} s a word"
    return md("🔤 {}", dotted(who[trial.who] if company else size, clock, _spare(trial.misses)))


def begin(party: Party) -> None:
    journey = party.journey
    journey.in_trial, journey.spoiled = True, False
    journey.solved = journey.missed = 0
    for traveller in party.travellers:
        traveller.solved = 0
    party.save()
    party.ctx.after(1, next_quest_word)


@handlers.timer(raced=True)
def next_quest_word(ctx: WordContext) -> None:
    party = Party.here(ctx)
    journey, server = party.journey, ctx.server.id
    in_play = {each.word for each in Round.filter(server=server)}

    def barred(word: str) -> bool:
        return word in in_play or words.is_retired(server, word)

    drawn = drawing.draw(party.trial, journey.trials_won, party.words, barred, ctx.random)
    party.words.append(drawn.puzzle.word)
    name_stand_in(party)
    journey.letters = drawn.letters.upper()
    party.save()
    if party.trial.who == "together" and len(party.ready) > 1:
        drawn = replace(drawn, letters=HIDDEN * len(drawn.letters))
    heading = party.quest.title
    if needed(party) > 1:
        heading += f", word {journey.solved + 1} of {needed(party)}"
    play.begin(ctx, activity.ACTIVITIES[ACTIVITY], drawn, heading, seconds=party.trial.seconds)


def board(party: Party) -> list[str | Button]:
    spare = _spare(party.trial.misses - party.journey.missed).capitalize()
    round = Round.here(party.ctx.channel.id)
    if round and HIDDEN in round.letters:
        return [
            md("-# {}. Each of you holds some of the letters: tell the others yours.", spare),
            Button("Show my letters", show_letters, round.token, style="primary"),
        ]
    if (only := answerer(party)) and len(party.travellers) > 1:
        turn = md("👉 Only {} may answer. Give hints, but not the word.", mention(only.member))
        return [turn, md("-# {}.", spare)]
    return [md("-# {}.", spare)]


@handlers.button(replies="private")
def show_letters(ctx: WordContext, token: int) -> None:
    buying.still_running(ctx, token)
    party = Party.here(ctx)
    traveller, holders = party.own_traveller(), party.ready
    if traveller not in holders:
        raise Refused("The letters went to those who were ready. You may still answer.")
    letters, place = party.journey.letters, holders.index(traveller)
    if not (share := letters[place :: len(holders)]):
        raise Refused("There are more of you than letters, so you hold none. You may still answer.")
    ctx.reply(md("You hold **{}** ({} of {} letters).", " ".join(share), len(share), len(letters)))


def _spare(misses: int) -> str:
    return f"{misses or 'no'} {'miss' if misses == 1 else 'misses'} to spare"
