"""This module says what a message in a word chain plays, and how sure that is."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from parlorbot_lexicon import moves
from parlorbot_lexicon.moves import fold, read_move
from parlorbot_lexicon.packs.finding import ENGLISH, get_pack
from parlorbot_lexicon.packs.pack import Pack
from parlorbot_lexicon.packs.rules import RARE

MOST_WORDS = 4
"""Nobody takes a longer message for a move."""

_REMARK = re.compile(r"[(\[（](?:.*[)\]）]|.*)")
_JOINED_SMILEY = re.compile(r"(?:[:;=]['-]?[dpo3]+|</?3+)$", re.IGNORECASE)
_LETTER_FACE = re.compile(r"o7|x[3p]+|([a-z])[-_.]+\1|([ouq])[wv]\2|orz", re.IGNORECASE)
_WITHOUT_EDGES = re.compile(r"[^\W_](?:.*[^\W_])?")
_LETTERS = re.compile(r"[a-z]+(?:['-][a-z]+)*")
_ONE_WORD = re.compile(r"[a-z][a-z0-9'-]*")
_INSIDE_A_WORD = frozenset("0123456789'-")
_LAUGHTER = re.compile(r".?(..?)\1{2,}.?")  # jajaja, kkkk
_STRETCHED = re.compile(r"(.)\1\1")
_LETTERS_IN_A_LAUGH = 4
_ENGLISH_REMARKS = {
    "afk", "brb", "bruh", "btw", "bye", "gg", "ggs", "haha", "hehe", "hello", "hey", "hi", "idk",
    "lmao", "lmfao", "lol", "nice", "nope", "ok", "okay", "omg", "oof", "oops", "rip", "rofl",
    "sorry", "sry", "thanks", "thx", "wow", "wp", "wtf", "yay", "yeah", "yep", "yes",
}  # fmt: skip
"""Players make these whatever their language."""
_LONGEST_PHRASE = 10
_TRAILING_LAUGH = re.compile(r"(?<![a-zａ-ｚ])[wｗ]+$", re.IGNORECASE)
_LONGEST_GRUNT = 3
_EXCLAIMED = re.compile(r"[!?！？…‥〜～~]|[.。]{2}")


@dataclass(frozen=True)
class Reading:
    """A reading is what a message plays. When it is in doubt, it may count but must never cost."""

    word: str | None = None
    """This is the word, folded, or None for chat. It may hold digits or symbols."""
    is_sure: bool = False
    """False if the message may be only chat, as `nice 👍` and `eagle (again)` may."""
    words_shown: tuple[str, ...] = ()
    """These are the words that another player might take for the move, even in chat."""


def read_message(text: str, language: str = ENGLISH) -> Reading:
    """Read a message as a move. Another script than the language's, or a number, is chat."""
    if language != ENGLISH:
        return _read_in(get_pack(language), text)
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


def _read_in(pack: Pack, text: str) -> Reading:
    line = moves.plain_line(unicodedata.normalize("NFC", text))
    bare = line.lstrip(moves.OPENING + moves.WIDE_MARKS).rstrip(moves.CLOSING + moves.WIDE_MARKS)
    token = _only_token(bare) if not moves.is_command(line.partition(" ")[0]) else None
    if token:  # in some scripts, a word ends in a vowel sign that Unicode counts as no letter
        token += "".join(takewhile(pack.rules.letters.__contains__, bare.partition(token)[2]))
    if token and not pack.rules.has_spaces:
        token = _TRAILING_LAUGH.sub("", token)
    word = moves.word_in(pack, token or "")
    if not (word and word[0].isalpha()):
        unmarked = moves.EMOJI.sub(" ", line)
        shown = _shown_in(pack, _REMARK.sub(" ", unmarked)) or _shown_in(pack, unmarked)
        return Reading(words_shown=shown or _nouns_in(pack, token or ""))
    if pack.rules.letters.issuperset(set(word) - _INSIDE_A_WORD):
        shown = (word, *_nouns_in(pack, word))
    elif pack.rules.has_spaces:
        return Reading(word, False, _shown_in(pack, word))
    else:
        shown = pack.readings(word)[:MOST_WORDS]
    return Reading(word, token == bare and not _may_be_chat(pack, line, word), shown)


def _may_be_chat(pack: Pack, line: str, word: str) -> bool:
    if line.count("*") % 2 or pack.is_chat(word) or _LETTER_FACE.fullmatch(word):
        return True
    if pack.rules.has_spaces:
        return word in _ENGLISH_REMARKS or (_is_noise(pack, word) and not pack.readings(word))
    readings = pack.readings(word)
    if not readings or readings[0] in pack.rules.chat or _EXCLAIMED.search(line):
        return True
    # Almost any few sounds, such as えー, spell some rare noun.
    return readings == (word,) and len(word) <= _LONGEST_GRUNT and pack.tier(word) == RARE


def _is_noise(pack: Pack, word: str) -> bool:
    """True for laughter as thumbs type it (jajsjaj), and for what is drawn out (mdrr, neeein)."""
    if _LAUGHTER.fullmatch(word) or _STRETCHED.search(word):
        return True
    if len(set(word)) <= min(_LETTERS_IN_A_LAUGH, len(word) // 2):
        return True
    return pack.is_chat("".join(letter for letter, _ in groupby(word)))


def _nouns_in(pack: Pack, token: str) -> tuple[str, ...]:
    """Without spaces, a short phrase may pass for the noun that ends it, or one that starts it."""
    if pack.rules.has_spaces or len(token) > _LONGEST_PHRASE or pack.readings(token):
        return ()
    text = pack.rules.fold(token)
    # One that is all letters shows its own ending.
    tails = () if pack.rules.letters.issuperset(text) else range(1, len(text))
    ends = filter(None, (pack.readings(text[start:]) for start in tails))
    starts = filter(None, (pack.readings(text[:end]) for end in range(len(text) - 1, 0, -1)))
    return tuple(readings[0] for readings in (*islice(ends, 1), *islice(starts, 2)))


def _shown_in(pack: Pack, line: str) -> tuple[str, ...]:
    plain, rules = moves.MENTION_OR_LINK.sub(" ", line), pack.rules
    if len(plain.split()) > 2 * MOST_WORDS:
        return ()
    runs = groupby(rules.fold(plain), lambda char: char.isalpha() or char in "'-")
    written = ("".join(run).strip("'-") for is_writing, run in runs if is_writing)
    tokens = list(islice(written, 2 * MOST_WORDS + 1))
    if rules.has_spaces:
        words = [each for each in tokens if rules.is_entry(each) and read_move(each)]
    else:
        words = [word for each in tokens for word in pack.readings(each)[:1]]
    return tuple(words) if len(words) <= MOST_WORDS else ()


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
