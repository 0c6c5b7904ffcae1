"""This module draws a party's invitation, scenes and ending."""

from collections import Counter
from collections.abc import Iterable

from parlorbot import Button, Embed, Handlers, Markdown, md
from parlorbot.kit import Card, count, countdown, lines
from parlorbot_wordbattle.quests import trials
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.quests.story import Quest
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import BLUE, GOLD, GREY

handlers = Handlers()


def options(party: Party) -> dict[int, str]:
    """What can be voted for, with its label."""
    scene = party.scene
    if scene.pick_hero:
        found = {each.id: party.ctx.find_member(each.member) for each in party.travellers}
        return {n: (member and member.name.strip()) or "Someone" for n, member in found.items()}
    if scene.choices:
        return {n: way.label for n, way in scene.open_choices(party.memories).items()}
    return {0: scene.button or ("Ready" if scene.trial else "Go on")}


def scene(party: Party, *footnotes: str) -> Embed:
    terms = trials.terms(party) if party.scene.trial else ""
    title = party.quest.title if party.scene.name == party.quest.opening else ""
    return Embed(title, _body(party, [terms, *footnotes]), colour=BLUE)


def ending(party: Party, news: Iterable[str]) -> Embed:
    last = party.scene
    title = f"{'🥀 Defeat' if last.defeat else '🏆 Victory'}: {last.ending}"
    record = party.quest.record
    score = record and f"📏 {record.replace('_', ' ').capitalize()} {party.memories.get(record, 0)}"
    colour = GREY if last.defeat else GOLD
    return Embed(title, _body(party, [score, *news]), footer=party.quest.title, colour=colour)


def party_size(quest: Quest) -> str:
    fewest, most = quest.players
    return count(most, "player") if fewest == most else f"{fewest} to {most} players"


def _invitation(party: Party) -> list[Embed | Button]:
    ctx, quest, token = party.ctx, party.quest, party.journey.token
    advice = md("{} presses **Set out** when ready.", party.names([party.leader]))
    if (short := quest.players[0] - len(party.travellers)) > 0:
        advice = md("This quest needs {}.", count(short, "more player"))
    closes = countdown(ctx, ctx.time_left("invitation_lapses") or 0)
    roster = md("🎒 {}\n{} Closes {}.", party.names(party.travellers), advice, closes)
    text = md("\n\n").join(filter(None, [Markdown(quest.blurb), roster]))
    return [
        Embed(quest.title, text, footer=party_size(quest), colour=BLUE),
        Button("Set out", "press_set_out", token, style="success"),
        Button("Join", "join_party", token, style="primary"),
        Button("Leave", "leave_party", token),
    ]


def _ballot(party: Party) -> list[Embed | Button]:
    ctx = party.ctx
    tally = Counter(each.vote for each in party.travellers)
    waiting = [each for each in party.travellers if each.vote is None]
    note = md("")
    if waiting and (left := ctx.time_left("quest_vote_closes")) is not None:
        note = md("⏳ Waiting for {}. Going on {}.", party.names(waiting), countdown(ctx, left))
    buttons = [
        Button(
            f"{label[:74]} ({tally[option]})" if tally[option] else label,
            "cast_vote",
            party.journey.token,
            option,
            style="primary",
        )
        for option, label in options(party).items()
    ]
    return [scene(party, note), *buttons]


def _draw(ctx: WordContext, party: Party) -> list[Embed | Button]:
    return _ballot(party) if party.has_set_out else _invitation(party)


CARD = Card(handlers, "quest", Party.at_a_card, _draw, former_names=["check_card"])
"""This is the message that has the party's buttons."""


def _body(party: Party, footnotes: Iterable[str]) -> Markdown:
    return md("\n\n").join(filter(None, [party.narration(), lines(footnotes)])) or md("…")
