"""This module keeps what a player gets from quests: gold, endings and records."""

from collections import defaultdict

from parlorbot import Markdown, md
from parlorbot.kit import count, dotted, lines
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.quests import library
from parlorbot_wordbattle.quests.models import Discovery, Journey, QuestRecord, Traveller
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.quests.story import Quest
from parlorbot_wordbattle.records import characters, gold
from parlorbot_wordbattle.settings import WordContext

PROFILE_ROOM = 950
"""A field holds 1,024 characters."""


def reward(party: Party) -> list[Markdown]:
    """Credit the scene to each traveller, and return the news.

    Its gold halves with each journey on which they have reached it, so all that a scene can ever
    pay one player is less than twice its gold.
    """
    ctx, scene = party.ctx, party.scene
    paid: dict[int, list[Traveller]] = defaultdict(list)
    finders = []
    for traveller in party.travellers:
        mine = {"server": ctx.server.id, "member": traveller.member, "quest": party.journey.quest}
        found, is_new = Discovery.get_or_create(**mine, scene=scene.name, defaults={"times": 0})
        amount = scene.gold >> found.times
        found.times += 1
        found.save()
        characters.ensure(ctx.server.id, traveller.member)
        gold.pay(ctx, traveller.member, amount, f"Quest: {party.quest.title}")
        paid[amount].append(traveller)
        finders += [traveller] * is_new
    news = [
        _tell_pay(party, amount, paid[amount])
        for amount in sorted(paid, reverse=True)
        if scene.gold
    ]
    if scene.ending and finders:
        news.append(md("📖 A new ending for {}", party.names(finders)))
    return news


def _tell_pay(party: Party, amount: int, travellers: list[Traveller]) -> Markdown:
    why = "" if amount == party.scene.gold else " (been here before)"
    return md("🪙 {:,} gold for {}{}", amount, party.names(travellers), why)


def keep_record(party: Party) -> None:
    """Done at every scene, so that leaving early loses nothing."""
    if not (score := party.memories.get(party.quest.record, 0)):
        return
    for member in party.members:
        mine = {"server": party.ctx.server.id, "member": member, "quest": party.journey.quest}
        record, _ = QuestRecord.get_or_create(**mine, defaults={"best": score})
        if score > record.best:
            record.best = score
            record.save()


class Journal:
    """A journal is one member's progress."""

    def __init__(self, server: int, member: int) -> None:
        mine = {"server": server, "member": member}
        self._found = {(each.quest, each.scene) for each in Discovery.filter(**mine)}
        self._best = {each.quest: each.best for each in QuestRecord.filter(**mine)}

    def endings(self, key: str, quest: Quest) -> list[str]:
        return [scene.ending for scene in quest.endings if (key, scene.name) in self._found]

    def has_begun(self, key: str, quest: Quest) -> bool:
        return bool(self.endings(key, quest)) or key in self._best

    def progress(self, key: str, quest: Quest) -> Markdown:
        best = self._best.get(key) if quest.record else None
        return dotted(
            f"{len(self.endings(key, quest))} of {count(len(quest.endings), 'ending')}",
            f"best: {quest.record.replace('_', ' ')} {best:,}" if best else "",
        )


def describe(ctx: WordContext, character: Character) -> str:
    """For the profile. Where the endings' names don't fit, only their numbers are given."""
    journal = Journal(character.server, character.member)
    quests = library.load(ctx.settings.quest_folder).quests
    begun = [(key, quest) for key, quest in quests.items() if journal.has_begun(key, quest)]
    brief = [dotted(md("**{}**", q.title), journal.progress(key, q)) for key, q in begun]
    named = [", ".join(journal.endings(key, quest)) for key, quest in begun]
    full = lines(
        lines([line, names and md("*{}*", names)]) for line, names in zip(brief, named, strict=True)
    )
    if len(full) <= PROFILE_ROOM:
        return full
    while len(lines(brief)) > PROFILE_ROOM:
        brief.pop()
    return lines([*brief, f"And {len(begun) - len(brief)} more" if len(brief) < len(begun) else ""])


def erase(server: int, member: int) -> None:
    """For a wipe. It takes them out of their camps too."""
    for table in (Discovery, QuestRecord):
        table.delete().where((table.server == server) & (table.member == member)).execute()
    here = Journey.select(Journey.id).where(Journey.server == server)
    Traveller.delete().where((Traveller.member == member) & Traveller.journey.in_(here)).execute()
