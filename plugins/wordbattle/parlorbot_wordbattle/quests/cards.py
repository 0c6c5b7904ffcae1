"""How a scene looks."""

from collections.abc import Iterable

from parlorbot import Embed, Markdown, md
from parlorbot_wordbattle.quests import trials
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.wording import BLUE, GOLD, GREY, lines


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


def _body(party: Party, footnotes: Iterable[str]) -> Markdown:
    return md("\n\n").join(filter(None, [party.narration(), lines(footnotes)])) or md("…")
