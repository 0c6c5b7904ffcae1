"""This module says what a message in a word chain plays, and how sure that is."""

import re
from dataclasses import dataclass
from itertools import islice

from parlorbot_lexicon import moves
from parlorbot_lexicon.moves import fold, read_move

MOST_WORDS = 4
"""Nobody takes a longer message for a move."""

_REMARK = re.compile(r"[(\[（](?:.*[)\]）]|.*)")
_JOINED_SMILEY = re.compile(r"(?:[:;=]['-]?[dpo3]+|</?3+)$", re.IGNORECASE)
_LETTER_FACE = re.compile(r"o7|x[3p]+|([a-z])[-_.]+\1|([ouq])[wv]\2|orz", re.IGNORECASE)
_WITHOUT_EDGES = re.compile(r"[^\W_](?:.*[^\W_])?")
_LETTERS = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_ONE_WORD = re.compile(r"[a-z][a-z0-9'-]*")


@dataclass(frozen=True)
class Reading:
    """A reading is what a message plays. When it is in doubt, it may count but must never cost."""

    word: str | None = None
    """This is the word, folded, or None for chat. It may hold digits or symbols."""
    is_sure: bool = False
    """False if the message may be only chat, as `nice 👍` and `eagle (again)` may."""
    words_shown: tuple[str, ...] = ()
    """These are the words that another player might take for the move, even in chat."""


def read_message(text: str) -> Reading:
    """Read a message as a move. Another script than Latin, or a number, is chat."""
    if text.isascii() and text.isalpha() and (word := read_move(text)):  # most moves
        return Reading(word, not _LETTER_FACE.fullmatch(word), (word,))
    line = moves.plain_line(text)
    bare = line.lstrip(moves.OPENING).rstrip(moves.CLOSING)
    token = _only_token(bare) if not moves.is_command(line.partition(" ")[0]) else None
    word = fold(token or "")
    if _LETTERS.match(word) or (word[:1].isalpha() and _LETTERS.search(word)):
        may_be_chat = line.count("*") % 2 or _LETTER_FACE.fullmatch(word)  # *eagle, or T-T
        if _ONE_WORD.fullmatch(word):
            return Reading(word, token == bare and not may_be_chat, (word,))
        return Reading(word, False, _words_shown(word))
    unmarked = moves.EMOJI.sub(" ", line)
    return Reading(words_shown=_words_shown(_REMARK.sub(" ", unmarked)) or _words_shown(unmarked))


def _only_token(line: str) -> str | None:
    """Get what is left without remarks, emoji and smileys, if that is one token."""
    plain = _REMARK.sub(" ", moves.EMOJI.sub(" ", line))
    if moves.MENTION_OR_LINK.search(plain):
        return None
    written = (each for each in plain.split() if any(map(str.isalnum, each)) and read_move(each))
    tokens = list(islice(written, MOST_WORDS))
    if len(tokens) < MOST_WORDS:
        tokens = [each for each in tokens if not _LETTER_FACE.fullmatch(each)] or tokens
    found = _WITHOUT_EDGES.search(_JOINED_SMILEY.sub("", tokens[0])) if len(tokens) == 1 else None
    return found[0] if found else None


def _words_shown(line: str) -> tuple[str, ...]:
    plain = moves.MENTION_OR_LINK.sub(" ", line)
    if len(plain.split()) > 2 * MOST_WORDS:  # folding is slow, and most chat ends here
        return ()
    words = [each for each in _LETTERS.findall(fold(plain)) if each[1:] and read_move(each)]
    return tuple(words) if len(words) <= MOST_WORDS else ()
