"""This module deals a round, and ends it."""

from parlorbot import Markdown, Part, Refused, md, plural, tr
from parlorbot.kit import is_banned, mention
from parlorbot_lexicon import nouns
from parlorbot_shibboleth import (
    ballot,
    boards,
    buttons,
    idling,
    lobby,
    pacing,
    roles,
    rooms,
    rules,
    veto,
)
from parlorbot_shibboleth.models import Hand, Player, Round, Seat, WordList
from parlorbot_shibboleth.rules import Options, Verdict
from parlorbot_shibboleth.scores import GUESSES, WINS
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import Say, everyone


def start(ctx: ShibbolethContext, say: Say) -> None:
    if running := rooms.current_round(ctx):
        raise Refused(
            md(tr("Round {number} is on already. See `/shibboleth status`."), number=running.number)
        )
    if not rooms.seat_of(ctx, ctx.member.id):
        rooms.refuse_if_playing_elsewhere(ctx)
        raise Refused(
            md(tr("Only a player can start. Tap **Join** or use `/shibboleth join` first."))
        )
    seats, options = rooms.seats(ctx), rooms.options(ctx)
    if (missing := rules.fewest_players(options) - len(seats)) > 0:
        why = plural(
            "It takes {n} more player to start. Ask a friend to tap **Join**.",
            "It takes {n} more players to start. Ask a friend to tap **Join**.",
            missing,
        )
        for_pair = md(tr("Two can play with skew on: `/shibboleth skew 0.3`."))
        raise Refused(md("{} {}", md(why), for_pair) if len(seats) == 2 else md(why))
    pacing.check_start(ctx)
    round = _deal(ctx, seats, options)
    lobby.CARD.remove(ctx)
    boards.unpin_list(ctx)
    say(*boards.opening(ctx, round), key=boards.LIST)
    boards.pin_list(ctx)
    for hand in round.hands:
        ctx.dm(hand.member, *your_word(ctx, round, hand))
    idling.keep_round_open(ctx)


def your_word(ctx: ShibbolethContext, round: Round, hand: Hand) -> list[Part]:
    secret = md(
        tr(
            "🤫 Your word for round {number} is **{word}**. Give clues about it in {channel}, but "
            "don't say it!"
        ),
        number=round.number,
        word=hand.word,
        channel=ctx.channel,
    )
    return [secret, *buttons.for_guessing(round)]


def decide(ctx: ShibbolethContext, round: Round, verdict: Verdict, *story: Markdown) -> None:
    """End the round with winners and losers. `story` tells of the guesses."""
    for hand in round.hands:
        if hand.member and not (hand.gone and is_banned(ctx, hand.member)):
            _record(ctx, hand, verdict)
    winners = [hand for hand in round.hands if hand.position in verdict.winners]
    if len(winners) == len(round.hands):
        outcome = md(tr("🏆 **You all win!** The round was skewed: everyone had the same word."))
    elif winners:
        label = plural("🏆 **Winner:** {players}", "🏆 **Winners:** {players}", len(winners))
        outcome = md(label, players=everyone(winners))
    else:
        outcome = md(tr("💀 **You all lose!** The round was skewed: everyone had the same word."))
    heading = md(tr("🏁 **Round {number} is over.**"), number=round.number)
    _end(ctx, round, ctx.post, [heading, *story, *_teams(round), outcome], rooms.queue(ctx, round))
    _back_to_lobby(ctx)


def call_off(ctx: ShibbolethContext, round: Round, why: Markdown, say: Say) -> None:
    """End the round with no result, and go back to the lobby."""
    _end(ctx, round, say, _no_result(round, why), rooms.queue(ctx, round))
    _back_to_lobby(ctx)


def cut_short(ctx: ShibbolethContext, round: Round, why: Markdown) -> None:
    """End the round with no result, in a room that is about to close."""
    _end(ctx, round, ctx.post, _no_result(round, why), queue=[])


def _deal(ctx: ShibbolethContext, seats: list[Seat], options: Options) -> Round:
    own_list = WordList.get_or_none(server=ctx.server.id)
    vocabulary = own_list.word_lines.split("\n") if own_list else nouns(options.language)
    if len(vocabulary) < rules.FEWEST_WORDS:
        raise Refused(
            md(
                tr(
                    "I have too few nouns in this language. A manager can upload a list with "
                    "`/shibboleth wordlist`."
                )
            )
        )
    words = rules.draw_words(vocabulary, options, ctx.random)
    dealt = rules.deal(words, len(seats), options, ctx.random)
    room = rooms.here(ctx)
    room.rounds_started += 1
    room.save()
    round = Round.create(
        channel=ctx.channel.id,
        server=ctx.server.id,
        number=room.rounds_started,
        word_lines="\n".join(words),
        first_secret=dealt.secrets[0],
        second_secret=dealt.secrets[1],
        maxguess=options.maxguess,
        vetodur=options.vetodur,
        skew=options.skew,
        language=options.language,
        dealt_at=ctx.now,
    )
    for position, (seat, word) in enumerate(zip(seats, dealt.hands, strict=True)):
        Hand.create(round=round, position=position, member=seat.member, word=word)
    return round


def _record(ctx: ShibbolethContext, hand: Hand, verdict: Verdict) -> None:
    player, _ = Player.get_or_create(server=ctx.server.id, member=hand.member)
    if hand.position in verdict.winners:
        WINS.add(ctx, player)
    else:
        player.losses += 1
        pacing.note_loss(ctx, hand, player)
    if hand.position == verdict.guesser:
        player.guesses += 1
        GUESSES.add(ctx, player, int(verdict.right))
    player.save()


def _teams(round: Round) -> list[Markdown]:
    return [
        md("- **{}**: {}", word, everyone(hand for hand in round.hands if hand.word == word))
        for word in round.deal.secrets
    ]


def _no_result(round: Round, why: Markdown) -> list[Markdown]:
    heading = md(tr("🏳️ **Round {number} is over, with no result.**"), number=round.number)
    return [md("{} {}", heading, why), *_teams(round)]


def _end(
    ctx: ShibbolethContext, round: Round, say: Say, report: list[Markdown], queue: list[Seat]
) -> None:
    veto.stop_clock(ctx)
    ctx.cancel("lapse")
    ballot.clear(ctx, round)
    if round.in_veto and round.vetodur:
        veto.CARD.remove(ctx)
    for key in round.notice_keys.split():
        ctx.delete(key)
    ctx.edit(
        boards.LIST,
        md(tr("🕵️ **Round {number}** is over."), number=round.number),
        boards.word_list(round),
    )
    # Translators: the first form speaks to one player, and the second to several.
    greeting = plural(
        "👋 {players}: you're in the next round!",
        "👋 {players}: you're in the next round!",
        len(queue),
    )
    welcome = md(greeting, players=md(", ").join(mention(it.member) for it in queue))
    say(*report, welcome if queue else "", ping=[seat.member for seat in queue])
    ctx.log(md(tr("Shibboleth in {channel}:"), channel=ctx.channel), *report)
    Hand.delete().where(Hand.round == round.channel).execute()
    round.delete_instance()


def _back_to_lobby(ctx: ShibbolethContext) -> None:
    pacing.begin_break(ctx)
    for seat in rooms.seats(ctx):
        if seat.leaving:
            lobby.unseat(ctx, seat)
    if seats := rooms.seats(ctx):
        roles.give_playing_role(ctx, *seats)
        lobby.show(ctx, ctx.post)
    else:
        lobby.close(ctx, lobby.EMPTY, ctx.post)
