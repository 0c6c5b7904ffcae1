"""These functions read and change the stored games. A move's cost doesn't grow with a game."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, islice

from parlorbot import kit
from parlorbot.kit.chains import Position
from parlorbot_lexicon import Tier, is_word, tier
from parlorbot_shiritori.models import HouseWord, Match, Player, Record, Tally, UsedWord
from parlorbot_shiritori.rules import Verdict, judge_word, letters_in
from parlorbot_shiritori.scores import WITH_AI, WORDS
from parlorbot_shiritori.settings import ShiritoriContext


@dataclass(frozen=True)
class Move:
    """A move is a word that a member or an AI played."""

    word: str
    at: float
    member: int | None = None
    message: int | None = None
    ai: str | None = None


def find(channel_id: int) -> Match | None:
    """The channel's game, even one that has just ended."""
    return Match.get_or_none(channel=channel_id)


def running(channel_id: int) -> Match | None:
    match = find(channel_id)
    return match if match and match.ended_at is None else None


def begin(server_id: int, channel_id: int, word: str, now: float) -> Match:
    discard(channel_id)
    match = Match.create(server=server_id, channel=channel_id, started_at=now, last_word=word)
    _use(match, word)
    match.save()
    return match


def discard(channel_id: int) -> None:
    Match.delete().where(Match.channel == channel_id).execute()


def standing(server_id: int, word: str) -> Verdict:
    """What the dictionary and the server's own lists say of a word."""
    house = HouseWord.get_or_none(server=server_id, word=word)
    return judge_word(word, is_word(word), house.allowed if house else None)


def turn_of(match: Match, word: str) -> int | None:
    """When the word was used: 0 for the starting word, and None if it is still free."""
    used = UsedWord.get_or_none(match=match.id, word=word)
    return used.turn if used else None


def position(match: Match, word: str) -> Position:
    return Position(match.next_letter, match.last_player, turn_of(match, word) is not None)


def first_free(server_id: int, match: Match | None, candidates: Iterable[str]) -> str | None:
    """The first that is neither used nor denied, asking about ever more at a time."""
    remaining = iter(candidates)
    for attempt in count():
        batch = list(islice(remaining, min(2**attempt, 500)))
        if not batch:
            break
        denied = HouseWord.filter(server=server_id, allowed=False).where(HouseWord.word.in_(batch))
        used = UsedWord.filter(match=match).where(UsedWord.word.in_(batch)) if match else ()
        taken = {row.word for row in (*denied, *used)}
        if free := next((word for word in batch if word not in taken), None):
            return free
    return None


def common_used(match: Match) -> dict[str, int]:
    return dict(json.loads(match.common_used))


def extend(ctx: ShiritoriContext, match: Match, move: Move) -> None:
    kit.chains.extend(match, move.word, move.member, move.message, move.at)
    match.last_ai = move.ai
    match.turns += 1
    match.letters += letters_in(move.word)
    match.longest_word = max(match.longest_word, move.word, key=letters_in)
    match.ai_has_played = match.ai_has_played or bool(move.ai)
    _use(match, move.word)
    match.save()
    tally, _ = Tally.get_or_create(match=match.id, member=move.member or 0, ai=move.ai or "")
    tally.words += 1
    tally.save()
    if move.member:
        figures = player(match.server, move.member)
        figures.longest_word = max(figures.longest_word, move.word, key=letters_in)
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


def _use(match: Match, word: str) -> None:
    UsedWord.create(match=match.id, word=word, turn=match.turns)
    if tier(word) in (Tier.EVERYDAY, Tier.COMMON):
        used = common_used(match)
        match.common_used = json.dumps(used | {word[0]: used.get(word[0], 0) + 1})
