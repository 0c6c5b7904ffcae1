"""This module lets a spectator back one fighter in a battle, and become their fan."""

from collections.abc import Sequence
from typing import Annotated

from peewee import fn

from parlorbot import Button, Handlers, Menu, Refused, Rest, Suggest, md
from parlorbot.kit import count, dotted, lines, name_of, nearest
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, Outcome
from parlorbot_wordbattle.extras import naming
from parlorbot_wordbattle.models import Character, Cheer, Fandom
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rules import partners
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import after_name, fighter_name, first_few

FANS_SHOWN = 3

handlers = Handlers()


class Cheering(Extra):
    """This extra shows a battle's cheers, and counts them when it ends."""

    def applies(self, fight: Fight) -> bool:
        return True

    def terms(self, fight: Fight) -> str:
        idols = [each.idol for each in Cheer.filter(battle=fight.battle)]
        cheered = [each for each in fight.fighters if each.member in idols]
        cheered.sort(key=lambda each: -idols.count(each.member))
        tally = first_few(
            md("{} {}", fight.name(each), idols.count(each.member)) for each in cheered
        )
        return md("📣 Cheers: {}", dotted(*tally)) if cheered else ""

    note = terms

    def more_buttons(self, fight: Fight) -> Sequence[Button]:
        is_fighter = fight.fighter(fight.ctx.member.id)
        return () if is_fighter else [Button("Cheer", press_cheer, fight.battle.token)]

    def lineup_changed(self, fight: Fight) -> None:
        fighters = [each.member for each in fight.fighters]
        void = Cheer.member.in_(fighters) | Cheer.idol.not_in(fighters)
        Cheer.delete().where((Cheer.battle == fight.battle) & void).execute()

    def withdrawn(self, fight: Fight, member_id: int, *, erased: bool) -> None:
        Cheer.delete_by_id((fight.battle.channel, member_id))

    def ended(self, fight: Fight, outcome: Outcome) -> None:
        if outcome.aborted or fight.is_sparring or not fight.battle.solved:
            return
        for each in list(Cheer.filter(battle=fight.battle)):
            pair = {"server": fight.ctx.server.id, "idol": each.idol, "member": each.member}
            Fandom.insert(**pair, cheers=1).on_conflict(
                conflict_target=[Fandom.server, Fandom.idol, Fandom.member],
                update={Fandom.cheers: Fandom.cheers + 1},
            ).execute()


def _means_to_cheer(ctx: WordContext) -> bool:
    """In a lobby, "cheer up" is chat. A name, or a slip in a fighter's, is not."""
    if not lobby.is_open(ctx):
        return False
    fight = Fight.load(ctx)
    name = _name_in(fight, after_name(ctx))
    try:
        return bool(partners.named(name) or ctx.read_members(name))
    except Refused:
        names = [naming.label(fight, each).lower() for each in fight.fighters]
        return name.startswith("<@") or bool(nearest(name, names, cutoff=0.75))


@handlers.command(bare="held", unprefixed=_means_to_cheer)
def cheer(ctx: WordContext, fighter: Annotated[Rest, Suggest(naming.suggest_fighters)]) -> None:
    """Back one fighter in the battle that you are watching. It shows in their profile.

    Args:
        fighter: Whom to cheer for.
    """
    _cheer(fight := lobby.find_fight(ctx), _name_in(fight, fighter))


@handlers.button(replies="private")
def press_cheer(ctx: WordContext, token: int) -> None:
    fight = lobby.pressed(ctx, token)
    _check_may_cheer(fight)
    options = naming.suggest_fighters(ctx, {})
    ctx.reply("Who has your cheer?", Menu("Pick a fighter", pick_idol, token, options=options))


@handlers.button
def pick_idol(ctx: WordContext, token: int, picks: list[str]) -> None:
    _cheer(lobby.still_on(ctx, token), picks[0])


def _name_in(fight: Fight, text: str) -> str:
    """Read "for Ann!" as Ann, unless that is just what a fighter is called."""
    is_whole = any(text == naming.label(fight, each) for each in fight.fighters)
    return text if is_whole else text.removeprefix("for ").removeprefix("on ").rstrip(".!")


def _cheer(fight: Fight, name: str) -> None:
    ctx = fight.ctx
    _check_may_cheer(fight)
    idol = naming.read_fighter(fight, name)
    Cheer.delete_by_id((fight.battle.channel, ctx.member.id))
    Cheer.create(battle=fight.battle, member=ctx.member.id, idol=idol.member)
    ctx.reply(md("📣 {} cheers for {}!", ctx.member, fight.name(idol)))
    lobby.redraw(fight)


def _check_may_cheer(fight: Fight) -> None:
    ctx = fight.ctx
    bans.refuse_banned(ctx)
    if fight.fighter(ctx.member.id):
        raise Refused("Cheering is for spectators, and you are in this battle.")
    given = Cheer.get_or_none(battle=fight.battle, member=ctx.member.id)
    if given and fight.battle.begun:
        raise Refused(
            md("You are backing {} until this battle ends.", fighter_name(ctx, given.idol))
        )


def describe_fans(ctx: WordContext, character: Character) -> str:
    fans = Fandom.filter(server=character.server, idol=character.member)
    number, cheers = fans.select(fn.COUNT(Fandom.member), fn.SUM(Fandom.cheers)).tuples().get()
    if not number:
        return ""
    keenest = fans.order_by(Fandom.cheers.desc(), Fandom.member).limit(FANS_SHOWN)
    return lines(
        [
            md("Popularity **{:,}**, from {}", int(cheers), count(number, "fan")),
            *(md("{} · {}", name_of(ctx, it.member), count(it.cheers, "cheer")) for it in keenest),
        ]
    )
