"""These functions read and change the stored games. A move's cost doesn't grow with a game."""

import json
from collections.abc import Iterable
from functools import partial
from itertools import count, islice

from parlorbot import Handlers, Message
from parlorbot.kit.chains import Position, Shelf, Umpire
from parlorbot_lexicon import Tier, has_run_out, read_message, tier
from parlorbot_lexicon.spellings import (
    ENGLISH,
    is_known,
    is_rude,
    readings,
)
from parlorbot_shiritori.models import Match, Player, Record, Tally, UsedWord
from parlorbot_shiritori.rules import Verdict, judge_move, judge_word, letters_in
from parlorbot_shiritori.scores import WITH_AI, WORDS
from parlorbot_shiritori.settings import ShiritoriContext
from parlorbot_shiritori.word_lists import LISTS

ACCEPTED = "✅"
PLENTY = 400
"""Whether a letter with more words than this has run out is asked only when someone is wrong."""

handlers = Handlers()

UMPIRE = Umpire(
    handlers,
    lambda ctx: running(ctx.channel.id),
    read=lambda text, language: read_message(text, language).words_shown,
    may_say=LISTS.may_say,
    mark=lambda ctx: ACCEPTED,
    endings=lambda ctx, word: [ctx.settings.spelling.ending(word)],
)


def find(channel_id: int) -> Match | None:
    """The channel's game, even one that has just ended."""
    return Match.get_or_none(channel=channel_id, is_current=True)


def running(channel_id: int) -> Match | None:
    match = find(channel_id)
    return match if match and match.ended_at is None else None


def begin(server_id: int, channel_id: int, word: str, now: float, language: str = ENGLISH) -> Match:
    put_aside(find(channel_id), now)
    match = Match.create(
        server=server_id, channel=channel_id, started_at=now, last_word=word, language=language
    )
    _use(match, word)
    match.save()
    return match


def shelf(channel_id: int, language: str | None = None) -> Shelf[Match]:
    """Get the channel's ended games, or those in one language, with one that has just ended."""
    ended = Match.ended_at.is_null(False) & (Match.turns > 0)
    games = Match.filter(channel=channel_id).where(ended)
    return Shelf(each for each in games if language in (None, each.language))


def put_aside(match: Match | None, now: float) -> None:
    """Take a game out of its channel. One that had any words is kept on the shelf."""
    if match is None:
        return
    if not match.turns:
        match.delete_instance()
        return
    match.is_current, match.ended_at, match.trail = False, match.ended_at or now, None
    match.save()
    for forgotten in shelf(match.channel).outdone():
        forgotten.delete_instance()


def restore(ctx: ShiritoriContext, old: Match) -> None:
    """Make an ended game the channel's again."""
    current = find(old.channel)
    old.started_at += ctx.now - (old.ended_at or ctx.now)  # the wait was no part of it
    old.is_current, old.was_restored, old.ended_at = True, True, None
    note_start(ctx, old, in_place_of=running(old.channel))
    if current and current.id != old.id:
        put_aside(current, ctx.now)


def note_start(ctx: ShiritoriContext, match: Match, in_place_of: Match | None = None) -> None:
    """Forgive words that were meant for the game before, or were chat while there was none."""
    UMPIRE.replace(ctx, in_place_of or Match(any_letter=True), match, ctx.now)
    match.save()


def standings(ctx: ShiritoriContext, typed: str) -> dict[str, Verdict]:
    """What the dictionary and the server's own lists say of each word that a move may stand for."""
    spelling = ctx.settings.spelling
    words = readings(typed, spelling)
    return {word: judge_word(word, spelling, LISTS.rule_for(ctx, word)) for word in words}


def judge(
    ctx: ShiritoriContext, match: Match, words: dict[str, Verdict]
) -> tuple[str, Position, Verdict]:
    """Judge the first of these `standings` that is good, or else the first that links."""
    rulings = []
    for word, standing in words.items():
        now = position(match, word)
        verdict = judge_move(match.spelling.link(word), standing, ctx.member.id, now)
        rulings.append((word, now, verdict))
    return min(rulings, key=lambda it: (it[2] is not Verdict.GOOD, it[2] is Verdict.WRONG_LETTER))


def turn_of(match: Match, word: str) -> int | None:
    """When the word was used: 0 for the starting word, and None if it is still free."""
    used = UsedWord.get_or_none(match=match.id, word=word)
    return used.turn if used else None


def position(match: Match, word: str) -> Position:
    """Get the game as a word meets it. A letter that has run out is waived first."""
    if not match.spelling.link(word).startswith(match.next_letter or ""):
        match.any_letter = is_out_of_words(match, thorough=True)
    return Position(match.next_letter, match.last_player, turn_of(match, word) is not None)


def first_free(
    server_id: int, match: Match | None, candidates: Iterable[str], language: str = ENGLISH
) -> str | None:
    """The first that is neither used nor denied, asking about ever more at a time.

    The `language` is for when there is no match yet.
    """
    remaining = iter(candidates)
    for attempt in count():
        batch = list(islice(remaining, min(2**attempt, 500)))
        if not batch:
            break
        taken = _taken(server_id, match, match.language if match else language, batch)
        if free := next((word for word in batch if word not in taken), None):
            return free
    return None


def is_out_of_words(match: Match, *, thorough: bool = False) -> bool:
    """True if hardly any words are left for the last word's final letter."""
    most_taken = None if thorough else min(match.turns + 1, PLENTY)
    taken = partial(_taken, match.server, match, match.language)
    return has_run_out(match.ending, taken, most_taken=most_taken, language=match.language)


def common_used(match: Match) -> dict[str, int]:
    return dict(json.loads(match.common_used))


def extend(
    ctx: ShiritoriContext, match: Match, word: str, message: Message | None, is_sure: bool = True
) -> None:
    """Add the member's word to a game, or with no message its AI's."""
    UMPIRE.extend(ctx, match, word, message, is_sure=is_sure)
    member, match.last_ai = match.last_player, None if message else match.ai
    match.turns += 1
    match.letters += letters_in(word)
    match.longest_word, _ = _longer(ctx, match.longest_word, match.language, word)
    match.ai_has_played = match.ai_has_played or not message
    _use(match, word)
    match.any_letter = is_out_of_words(match)
    match.save()
    tally, _ = Tally.get_or_create(match=match.id, member=member or 0, ai=match.last_ai or "")
    tally.words += 1
    tally.save()
    if member:
        figures = player(match.server, member)
        longest = _longer(ctx, figures.longest_word, figures.longest_language, word)
        figures.longest_word, figures.longest_language = longest
        (WITH_AI if match.ai or match.ai_has_played else WORDS).add(ctx, figures)


def player(server_id: int, member_id: int) -> Player:
    found: Player = Player.get_or_create(server=server_id, member=member_id)[0]
    return found


def record(server_id: int, with_ai: bool) -> int:
    found = Record.get_or_none(server=server_id, with_ai=with_ai)
    return found.turns if found else 0


def claim_record(match: Match) -> bool:
    """Keep the game's length if it beats the server's record of its kind."""
    if match.turns <= record(match.server, match.ai_has_played):
        return False
    Record.insert(server=match.server, with_ai=match.ai_has_played, turns=match.turns).on_conflict(
        conflict_target=[Record.server, Record.with_ai], preserve=[Record.turns]
    ).execute()
    return True


def _longer(ctx: ShiritoriContext, longest: str, its_language: str, word: str) -> tuple[str, str]:
    """Get the longer word, with its language.

    A longest word that is never shown would never be struck, so it gives way to any other.
    """
    counts = longest and (
        is_known(longest, its_language) or LISTS.rule_for(ctx, longest, its_language)
    )
    if not counts or is_rude(longest, its_language):
        longest = ""
    if letters_in(word) > letters_in(longest) and not is_rude(word, ctx.settings.language):
        return word, ctx.settings.language
    return longest, its_language


def _taken(server_id: int, match: Match | None, language: str, words: list[str]) -> set[str]:
    used = UsedWord.filter(match=match).where(UsedWord.word.in_(words)) if match else ()
    return LISTS.denied(server_id, words, language).union(row.word for row in used)


def _use(match: Match, word: str) -> None:
    UsedWord.create(match=match.id, word=word, turn=match.turns)
    if tier(word, match.language) in (Tier.EVERYDAY, Tier.COMMON):
        used, first = common_used(match), match.spelling.link(word)[0]
        match.common_used = json.dumps(used | {first: used.get(first, 0) + 1})
