"""These private menus take a guess and then confirm it, so that a slip costs nothing.

They work in a DM as in the channel. Words and players travel in the buttons as their places in
the public lists.
"""

from collections import Counter

from parlorbot import Button, Handlers, Markdown, Member, Menu, Part, Refused, md
from parlorbot.kit import listing
from parlorbot_shibboleth import ballot, buttons, guesses, rooms, rules
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import team_guess_rule

MENU_SIZE = 25
STAKES = "Right, and your team wins. Wrong, and it loses."

handlers = Handlers()

private_button = handlers.button(replies="private")


@private_button
def offer_words(ctx: ShibbolethContext, number: int, again: bool = False) -> None:
    round = rooms.require_round(ctx, number)
    ballot.note_presence(ctx, round, guesses.require_guesser(ctx, round))
    question = md("Which word does **the other team** have? I'll ask you to confirm.")
    (ctx.update if again else ctx.reply)(question, *_word_menus(round))


@private_button
def pick_word(ctx: ShibbolethContext, number: int, picks: list[str]) -> None:
    round, place = rooms.require_round(ctx, number), int(picks[0])
    guesses.check_word(guesses.require_guesser(ctx, round), round.words[place])
    ctx.update(
        md("Guess that the other team's word is **{}**?", round.words[place]),
        md("That ends the round. {}", STAKES),
        Button("Yes, guess it", confirm_word, number, place, style="danger"),
        Button("Back", offer_words, number, True),
    )


@private_button
def confirm_word(ctx: ShibbolethContext, number: int, place: int) -> None:
    round = rooms.require_round(ctx, number)
    guesses.guess_word(ctx, round, guesses.require_guesser(ctx, round), round.words[place])
    ctx.update(md("You guessed **{}**. See how it went in {}.", round.words[place], ctx.channel))


@private_button
def offer_players(ctx: ShibbolethContext, number: int, again: bool = False) -> None:
    (ctx.update if again else ctx.reply)(*team_menu(ctx, rooms.require_round(ctx, number)))


@private_button
def pick_players(ctx: ShibbolethContext, number: int, picks: list[str]) -> None:
    round = rooms.require_round(ctx, number)
    guesser = guesses.require_team_guesser(ctx, round)
    team = guesses.check_team(round, guesser, map(int, picks))
    others = [hand for hand in team if hand is not guesser]
    places = " ".join(str(hand.position) for hand in others)
    ctx.update(
        md("Guess that {}?", _claim(ctx, round, guesser, others)),
        STAKES,
        Button("Yes, guess it", confirm_team, number, places, style="danger"),
        Button("Back", offer_players, number, True),
    )


@private_button
def pick_nobody(ctx: ShibbolethContext, number: int) -> None:
    pick_players(ctx, number, [])


@private_button
def confirm_team(ctx: ShibbolethContext, number: int, places: str) -> None:
    round, named = rooms.require_round(ctx, number), [int(each) for each in places.split()]
    guesser = guesses.require_team_guesser(ctx, round)
    guesses.guess_team(ctx, round, guesser, named)
    claim = _claim(ctx, round, guesser, [round.hands[each] for each in named])
    ctx.update(md("You guessed that {}. See how it goes in {}.", claim, ctx.channel))


@private_button
def confirm_alone(ctx: ShibbolethContext, number: int, position: int, is_sure: bool) -> None:
    round = rooms.require_round(ctx, number)
    if rooms.require_hand(ctx, round).position != position:
        raise Refused(md("That question is for another player. For yours, tap **Guess team**."))
    if is_sure:
        guesses.guess_team(ctx, round, guesses.require_team_guesser(ctx, round), [])
        ctx.update(md("{} confirmed the guess.", ctx.member))
    else:
        ctx.update(md("{} cancelled that question.", ctx.member))


def ask_if_alone(ctx: ShibbolethContext, round: Round) -> list[Part]:
    """Answer a typed team guess that names nobody. All can see this, so it is tied to its asker."""
    position = guesses.require_team_guesser(ctx, round).position
    if 1 not in rules.guess_sizes(len(round.hands), round.options):
        return [
            md("You named nobody, so that didn't count. Tap **Guess team** to choose."),
            team_guess_rule(len(round.hands), round.options),
            buttons.guess_team_button(round),
        ]
    return [
        md("You named nobody. Guess that **nobody shares your word**?"),
        STAKES,
        md("To name someone instead, tap **Guess team**."),
        Button("Yes, just me", confirm_alone, round.number, position, True, style="danger"),
        buttons.guess_team_button(round),
        Button("Cancel", confirm_alone, round.number, position, False),
    ]


def team_menu(ctx: ShibbolethContext, round: Round) -> list[Part]:
    guesser = guesses.require_team_guesser(ctx, round)
    ballot.note_presence(ctx, round, guesser)
    sizes = rules.guess_sizes(len(round.hands), round.options)
    parts: list[Part] = [
        md("Who else has **your** word? I'll ask you to confirm."),
        team_guess_rule(len(round.hands), round.options),
    ]
    if teammates := [size - 1 for size in sizes if size > 1]:
        names = _names(ctx, [hand for hand in round.hands if hand is not guesser])
        picks = (teammates[0], teammates[-1])
        parts.append(
            Menu("Choose your teammates", pick_players, round.number, options=names, picks=picks)
        )
    if 1 in sizes:
        parts.append(Button("Just me", pick_nobody, round.number))
    return parts


def _word_menus(round: Round) -> list[Menu]:
    """The whole list, the player's own word too, so that a shared screen gives nothing away."""
    words, menus = round.words, []
    for first in range(0, len(words), MENU_SIZE):
        page = words[first : first + MENU_SIZE]
        prompt = "Choose a word" if len(words) <= MENU_SIZE else f"From {page[0]} to {page[-1]}"
        options = {str(place): word for place, word in enumerate(page, first)}
        menus.append(Menu(prompt, pick_word, round.number, options=options))
    return menus


def _names(ctx: ShibbolethContext, hands: list[Hand]) -> dict[str, str]:
    members = {
        str(hand.position): ctx.find_member(hand.member)
        or Member(0, "Someone", f"player {hand.position + 1}")
        for hand in hands
    }
    uses = Counter(member.name.casefold() for member in members.values())
    return {
        place: f"{each.name} ({each.username})" if uses[each.name.casefold()] > 1 else each.name
        for place, each in members.items()
    }


def _claim(ctx: ShibbolethContext, round: Round, guesser: Hand, others: list[Hand]) -> Markdown:
    """Name them as the menu did. In a DM, a mention would not show their name in the server."""
    if not others:
        return md("nobody shares your word")
    names = _names(ctx, [hand for hand in round.hands if hand is not guesser])
    team = listing(md("**{}**", names[str(hand.position)]) for hand in others)
    if rules.is_partial(len(round.hands), round.options):
        return md("your team includes {}", team)
    return md("your only {} {}", "teammates are" if others[1:] else "teammate is", team)
