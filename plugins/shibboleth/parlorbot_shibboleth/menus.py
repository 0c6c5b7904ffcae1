"""These private menus take a guess and then confirm it, so that a slip costs nothing.

They work in a DM as in the channel. Words and players travel in the buttons as their places in
the public lists.
"""

from collections import Counter

from parlorbot import Button, Handlers, Markdown, Menu, Part, Refused, md, plural, tr
from parlorbot.kit import listing
from parlorbot_shibboleth import ballot, buttons, guesses, rooms, rules
from parlorbot_shibboleth.models import Hand, Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import TeamGuessCases, team_guess_rule

MENU_SIZE = 25
STAKES = tr("Right, and your team wins. Wrong, and it loses.")

handlers = Handlers()

private_button = handlers.button(replies="private")


@private_button
def offer_words(ctx: ShibbolethContext, number: int, again: bool = False) -> None:
    round = rooms.require_round(ctx, number)
    ballot.note_presence(ctx, round, guesses.require_guesser(ctx, round))
    question = md(tr("Which word does **the other team** have? I'll ask you to confirm."))
    (ctx.update if again else ctx.reply)(question, *_word_menus(round))


@private_button
def pick_word(ctx: ShibbolethContext, number: int, picks: list[str]) -> None:
    round, place = rooms.require_round(ctx, number), int(picks[0])
    guesses.check_word(guesses.require_guesser(ctx, round), round.words[place])
    ctx.update(
        md(tr("Guess that the other team's word is **{word}**?"), word=round.words[place]),
        md("{} {}", tr("That ends the round."), STAKES),
        Button(tr("Yes, guess it"), confirm_word, number, place, style="danger"),
        Button(tr("Back"), offer_words, number, True),
    )


@private_button
def confirm_word(ctx: ShibbolethContext, number: int, place: int) -> None:
    round = rooms.require_round(ctx, number)
    guesses.guess_word(ctx, round, guesses.require_guesser(ctx, round), round.words[place])
    ctx.update(
        md(
            tr("You guessed **{word}**. See how it went in {channel}."),
            word=round.words[place],
            channel=ctx.channel,
        )
    )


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
        _claim(ctx, round, guesser, others, _question(len(others))),
        STAKES,
        Button(tr("Yes, guess it"), confirm_team, number, places, style="danger"),
        Button(tr("Back"), offer_players, number, True),
    )


@private_button
def pick_nobody(ctx: ShibbolethContext, number: int) -> None:
    pick_players(ctx, number, [])


@private_button
def confirm_team(ctx: ShibbolethContext, number: int, places: str) -> None:
    round, named = rooms.require_round(ctx, number), [int(each) for each in places.split()]
    guesser = guesses.require_team_guesser(ctx, round)
    guesses.guess_team(ctx, round, guesser, named)
    claim = _claim(ctx, round, guesser, [round.hands[each] for each in named], _receipt(len(named)))
    ctx.update(md("{} {}", claim, md(tr("See how it goes in {channel}."), channel=ctx.channel)))


@private_button
def confirm_alone(ctx: ShibbolethContext, number: int, position: int, is_sure: bool) -> None:
    round = rooms.require_round(ctx, number)
    if rooms.require_hand(ctx, round).position != position:
        raise Refused(md(tr("That question is for another player. For yours, tap **Guess team**.")))
    if is_sure:
        guesses.guess_team(ctx, round, guesses.require_team_guesser(ctx, round), [])
        ctx.update(md(tr("{player} confirmed the guess."), player=ctx.member))
    else:
        ctx.update(md(tr("{player} cancelled that question."), player=ctx.member))


def ask_if_alone(ctx: ShibbolethContext, round: Round) -> list[Part]:
    """Answer a typed team guess that names nobody. All can see this, so it is tied to its asker."""
    position = guesses.require_team_guesser(ctx, round).position
    if 1 not in rules.guess_sizes(len(round.hands), round.options):
        return [
            md(tr("You named nobody, so that didn't count. Tap **Guess team** to choose.")),
            team_guess_rule(len(round.hands), round.options),
            buttons.guess_team_button(round),
        ]
    return [
        md(tr("You named nobody. Guess that **nobody shares your word**?")),
        STAKES,
        md(tr("To name someone instead, tap **Guess team**.")),
        Button(tr("Yes, just me"), confirm_alone, round.number, position, True, style="danger"),
        buttons.guess_team_button(round),
        Button(tr("Cancel"), confirm_alone, round.number, position, False),
    ]


def team_menu(ctx: ShibbolethContext, round: Round) -> list[Part]:
    guesser = guesses.require_team_guesser(ctx, round)
    ballot.note_presence(ctx, round, guesser)
    sizes = rules.guess_sizes(len(round.hands), round.options)
    parts: list[Part] = [
        md(tr("Who else has **your** word? I'll ask you to confirm.")),
        team_guess_rule(len(round.hands), round.options),
    ]
    if teammates := [size - 1 for size in sizes if size > 1]:
        names = _names(ctx, [hand for hand in round.hands if hand is not guesser])
        picks = (teammates[0], teammates[-1])
        parts.append(
            Menu(
                tr("Choose your teammates"), pick_players, round.number, options=names, picks=picks
            )
        )
    if 1 in sizes:
        parts.append(Button(tr("Just me"), pick_nobody, round.number))
    return parts


def _word_menus(round: Round) -> list[Menu]:
    """The whole list, the player's own word too, so that a shared screen gives nothing away."""
    words, menus = round.words, []
    for first in range(0, len(words), MENU_SIZE):
        page = words[first : first + MENU_SIZE]
        # Translators: the first and last words in a menu, which is in alphabetical order.
        span = tr("From {first} to {last}").format(first=page[0], last=page[-1])
        prompt = tr("Choose a word") if len(words) <= MENU_SIZE else span
        options = {str(place): word for place, word in enumerate(page, first)}
        menus.append(Menu(prompt, pick_word, round.number, options=options))
    return menus


def _names(ctx: ShibbolethContext, hands: list[Hand]) -> dict[str, str]:
    people = {str(hand.position): _name_and_detail(ctx, hand) for hand in hands}
    uses = Counter(name.casefold() for name, _ in people.values())
    both = tr("{name} ({username})")
    return {
        place: both.format(name=name, username=detail) if uses[name.casefold()] > 1 else name
        for place, (name, detail) in people.items()
    }


def _name_and_detail(ctx: ShibbolethContext, hand: Hand) -> tuple[str, str]:
    if member := ctx.find_member(hand.member):
        return member.name, member.username
    return tr("Someone"), tr("player {number}").format(number=hand.position + 1)


def _question(teammates: int) -> TeamGuessCases:
    return TeamGuessCases(
        tr("Guess that nobody shares your word?"),
        tr("Guess that your team includes {team}?"),
        plural(
            "Guess that your only teammate is {team}?",
            "Guess that your only teammates are {team}?",
            teammates,
        ),
    )


def _receipt(teammates: int) -> TeamGuessCases:
    return TeamGuessCases(
        tr("You guessed that nobody shares your word."),
        tr("You guessed that your team includes {team}."),
        plural(
            "You guessed that your only teammate is {team}.",
            "You guessed that your only teammates are {team}.",
            teammates,
        ),
    )


def _claim(
    ctx: ShibbolethContext, round: Round, guesser: Hand, others: list[Hand], cases: TeamGuessCases
) -> Markdown:
    """Name them as the menu did. In a DM, a mention would not show their name in the server."""
    if not others:
        return md(cases.alone)
    names = _names(ctx, [hand for hand in round.hands if hand is not guesser])
    team = listing(md("**{}**", names[str(hand.position)]) for hand in others)
    is_partial = rules.is_partial(len(round.hands), round.options)
    return md(cases.part if is_partial else cases.whole, team=team)
