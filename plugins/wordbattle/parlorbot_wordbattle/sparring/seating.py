"""This module seats sparring partners in a lobby, and sends them home."""

from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Annotated

from parlorbot import Button, Handlers, Markdown, Menu, Part, Refused, Rest, Suggest, md
from parlorbot.kit import listing
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra
from parlorbot_wordbattle.extras.even_health import EVEN_HEALTH
from parlorbot_wordbattle.models import Fighter
from parlorbot_wordbattle.rules import partners
from parlorbot_wordbattle.rules.partners import PARTNERS, Partner
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import after_name, any_of, confirm, said

_WITH_ME = ("with me", "on my team", "my team", "teammate")
_FRAIL_LEVEL = 3
"""Up to this level, a fight would be over in a blow or two."""
_NOBODY = ("none", "off")
_CHOICES = {each.name: f"{each.name} ({each.strength})" for each in PARTNERS.values()}

handlers = Handlers()


class Seating(Extra):
    """This extra adds the buttons and terms of sparring to a lobby."""

    def applies(self, fight: Fight) -> bool:
        return not fight.battle.begun

    def terms(self, fight: Fight) -> str:
        rule = md("🤖 **Sparring** pays half, and counts for your level but not your rank.")
        return rule if fight.is_sparring else ""

    def buttons(self, fight: Fight) -> Sequence[Button]:
        if len(fight.sides) > 1:
            return ()
        return [Button("Spar with the bot", press_spar, fight.battle.token, emoji="🤖")]

    def more_buttons(self, fight: Fight) -> Sequence[Button]:
        is_fighter = fight.fighter(fight.ctx.member.id)
        return [Button("Partners", press_partners, fight.battle.token)] if is_fighter else ()


def _suggest(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    teammates = {f"{name} with me": f"{label}, on my team" for name, label in _CHOICES.items()}
    return _CHOICES | teammates | {"none": "Send them all home"}


def _means_to_spar(ctx: WordContext) -> bool:
    """In a lobby, "spar with me, anyone?" is chat."""
    words = after_name(ctx).casefold().removeprefix("with ").split()
    return lobby.is_open(ctx) and (
        not words or bool(partners.named(words[0])) or _is_one_name(words)
    )


def _is_one_name(words: list[str]) -> bool:
    return len(words) == 1 and words[0].strip("?!.") not in ("me", "anyone", "later")


@handlers.command(aliases=["wordspar"], bare="aliases", unprefixed=_means_to_spar)
def spar(ctx: WordContext, partner: Annotated[Rest, Suggest(_suggest)] = Rest("")) -> None:  # noqa: B008
    """Fight a sparring partner that I play, or add one to your lobby.

    Args:
        partner: Doodle (easy), Inky (medium), Quill (hard) or Rex (fierce).
    """
    text = " ".join(partner.casefold().split()).rstrip(".!").removesuffix(" please")
    if text in _NOBODY:
        _send_home(lobby.find_lobby(ctx))
        confirm(ctx, "The sparring partners have gone home.", "👋")
    elif lobby.is_open(ctx):
        with lobby.changing_terms(fight := lobby.find_lobby(ctx)):
            seated = _seat_as_typed(fight, text)
        confirm(ctx, md("{} is in.", fight.name(seated)))
    else:
        with lobby.opening(ctx, *lobby.usual_terms(ctx)) as fight:
            _seat_as_typed(fight, text)
            if fight.mean_level <= _FRAIL_LEVEL:
                EVEN_HEALTH.switch(fight, True)


@handlers.button
def start_sparring(ctx: WordContext) -> None:
    spar(ctx)


@handlers.button(replies="quiet")
def press_spar(ctx: WordContext, token: int) -> None:
    with lobby.changing_terms(fight := lobby.pressed(ctx, token)):
        if len(fight.sides) < 2:  # a second press adds nobody
            _seat(fight, _suitable(fight), None)


@handlers.button(replies="private")
def press_partners(ctx: WordContext, token: int) -> None:
    ctx.reply(*_panel(lobby.pressed(ctx, token)))


@handlers.button(replies="private")
def pick_partner(ctx: WordContext, token: int, is_teammate: bool, picks: list[str]) -> None:
    with lobby.changing_terms(fight := lobby.pressed(ctx, token)):
        _seat(fight, _read(picks[0]), _own_team(fight) if is_teammate else None)
    ctx.update(*_panel(fight))


@handlers.button(replies="private")
def press_send_home(ctx: WordContext, token: int) -> None:
    _send_home(fight := lobby.pressed(ctx, token))
    ctx.update(*_panel(fight))


def seat_again(fight: Fight, lineup: str) -> None:
    """Seat the partners that `Fight.partner_lineup` wrote down."""
    for each in lineup.split():
        team = _own_team(fight) if "+" in each else "Robots" if "=" in each else None
        _seat(fight, PARTNERS[int(each.rstrip("+="))], team)


def _seat_as_typed(fight: Fight, text: str) -> Fighter:
    """Read a partner, and after it perhaps "with me" or a team."""
    if not text:
        return _seat(fight, _suitable(fight), None)
    name, _, rest = text.removeprefix("with ").partition(" ")
    partner, team = _read(name), None
    if rest in _WITH_ME:
        team = _own_team(fight)
    elif rest:
        team = lobby.read_team(fight, rest.removeprefix("on ").removeprefix("team ").title())
        if "team " not in rest and all(team != each.team for each in fight.sides):
            ways = (f"spar {partner.name}{each}" for each in ("", " with me", " team Red"))
            advice = md("Try {}.", any_of(fight.ctx, *ways))
            raise Refused(md("I didn't expect {:code}. {}", rest[:40], advice))
    return _seat(fight, partner, team)


def _read(name: str) -> Partner:
    if partner := partners.named(name):
        return partner
    known = listing(_CHOICES.values(), "or")
    raise Refused(md("No sparring partner is called {:code}. Pick {}.", name[:40], known))


def _suitable(fight: Fight) -> Partner:
    """Choose the strongest that suits the fighters' level and isn't here yet."""
    free = [each for each in PARTNERS.values() if not fight.fighter(each.id)]
    if not free:
        undo = said(fight.ctx, "spar none")
        raise Refused(md("Every partner is in already. {} sends them home.", undo))
    return ([each for each in free if each.from_level <= fight.mean_level] or free[:1])[-1]


def _seat(fight: Fight, partner: Partner, team: str | None) -> Fighter:
    fighter = fight.fighter(partner.id) or lobby.add_fighter(fight, partner.id)
    fighter.team = team
    return fighter


def _own_team(fight: Fight) -> str:
    """Get the member's team, founding one if they have none."""
    fighter, taken = lobby.own_fighter(fight), {str(each.team).title() for each in fight.sides}
    names = chain(("Red", "Blue", "Green"), map(str, count(4)))
    fighter.team = fighter.team or next(each for each in names if each not in taken)
    return str(fighter.team)


def _send_home(fight: Fight) -> None:
    with lobby.changing_terms(fight):
        for each in fight.partners:
            fight.remove(each)


def _panel(fight: Fight) -> list[Part]:
    token, here = fight.battle.token, fight.partners
    return [
        md("In this battle: {}.", listing(map(fight.name, here))) if here else "",
        _about_pay(),
        Menu("Add an opponent", pick_partner, token, False, options=_CHOICES),
        Menu("Add a teammate", pick_partner, token, True, options=_CHOICES),
        *[Button("Send them home", press_send_home, token)] * bool(here),
    ]


def _about_pay() -> Markdown:
    return md(
        "Sparring partners fight at your level. A battle with one pays half, up to {} points and "
        "{} gold a day. It takes no bets, and changes no rank or skill.",
        partners.POINTS_A_DAY,
        partners.GOLD_A_DAY,
    )
