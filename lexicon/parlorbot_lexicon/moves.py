"""These functions tell a move from the chat around it, and forgive a late one."""

import re
import unicodedata

from parlorbot_lexicon.packs.finding import ENGLISH, get_pack
from parlorbot_lexicon.packs.pack import Pack

OPENING = " \"'‘’“”„‚«»‹›「」*_~|`¿¡"
CLOSING = OPENING + ".,!?…！？。，．、"
WIDE_MARKS = "『』【】｢｣｡､〜～‥"
"""These are passed over too, around a word in a language with a pack."""
_FACE_PARTS = frozenset(":;=<>^_.()/\\")  # around one letter, as in :D, <3, T_T and \o/
_BLOCK_MARK = re.compile(r"^(?:(?:>>>|>|#{1,3}|-#|-|[0-9]{1,2}\.) +)+")
_INNER_STYLE = re.compile(r"(\*{1,3}|__|~~|\|\||`)([^*_~|`]{1,100})\1")
_ANY_BOTS_COMMAND = re.compile(r"([a-zA-Z]{1,2}[!?$]|[-!/?.,$%;+=&^>]{1,2}|~(?!.*~))[^\W\d_]\S*")
MENTION_OR_LINK = re.compile(
    r"""<[@\#/][^<>]+> | @everyone | @here                      # mentions
      | <t:-?\d+(?::\w)?>                                      # timestamps
      | \[[^\[\]]*\]\(<?https?://\S+ | https?://\S+            # links
      | ^www\.\S+ | ^[\w.-]+\.(?:[a-z]+/\S*|com|org|net|io|gg|tv|co|uk|de)$
    """,
    re.VERBOSE | re.IGNORECASE,
)
EMOJI = re.compile(r"<a?:\w+:\d+>|:[\w+-]+:|\d\ufe0f?\u20e3|ℹ")  # those with letters or digits
_NOT_WRITING = re.compile(
    f"{MENTION_OR_LINK.pattern} | {EMOJI.pattern} | ^xd+$", re.VERBOSE | re.IGNORECASE
)
# Letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
    | dict.fromkeys("’‘ʼ´", "'")
    | dict.fromkeys("‐–", "-")
)


def read_move(text: str, language: str = ENGLISH) -> str | None:
    """The word that a message plays, folded, or None if the message is only chat.

    The word may still hold digits, symbols or any script: what those cost is for the game to say.
    `read_message` is kinder, and tells a sure move from a doubtful one. In any language but
    English, what has none of its letters is chat.
    """
    if language != ENGLISH:
        return _read_in(get_pack(language), text)
    if text.isascii() and text.isalpha() and not text.lower().startswith("xd"):  # most moves
        return text.lower()
    line = plain_line(text)
    return fold(_move_token(line, line.lstrip(OPENING).rstrip(CLOSING))) or None


def _read_in(pack: Pack, text: str) -> str | None:
    line = plain_line(unicodedata.normalize("NFC", text))
    token = line.lstrip(OPENING + WIDE_MARKS).rstrip(CLOSING + WIDE_MARKS)
    return word_in(pack, _move_token(line, token))


def word_in(pack: Pack, token: str) -> str | None:
    """Fold a token, unless it is in another script or is a sentence without spaces."""
    rules = pack.rules
    word = rules.fold(token)
    if " " in word or (rules.letters.isdisjoint(word) and not rules.is_in_other_script(word)):
        return None
    if rules.lower and not pack.readings(word) and pack.readings(token.lower()):
        return rules.fold(token.lower())  # an English keyboard writes inek as Inek
    if rules.has_spaces or rules.letters.issuperset(word):
        return word if rules.link(word) else None
    return word if pack.readings(word) else None


def _move_token(line: str, token: str) -> str:
    """Give the token back, or "" if it is a command, a smiley or more than a word."""
    if " " in token or is_command(token) or is_command(line):
        return ""
    written = {char for char in _NOT_WRITING.sub("", token).lower() if char.isalnum()}
    is_smiley = len(written) == 1 and any(char in _FACE_PARTS for char in token)
    return token if written and not is_smiley else ""


def plain_line(text: str) -> str:
    """Put a message on one line, without markdown or invisible characters."""
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return _INNER_STYLE.sub(r"\2", _BLOCK_MARK.sub("", " ".join(visible.split())))


def is_command(token: str) -> bool:
    """True if it looks like any bot's command."""
    return bool(_ANY_BOTS_COMMAND.fullmatch(token))


def within_grace(sent_at: float, changed_at: float | None, grace_seconds: float) -> bool:
    """Whether a move was sent too soon after a change for its player to have seen that."""
    if changed_at is None or not grace_seconds:
        return False
    return round(sent_at - changed_at, 3) <= grace_seconds


def shorten(word: str) -> str:
    """For quoting a move. A very long one keeps both of the ends that matter."""
    return word if len(word) <= 50 else f"{word[:30]}…{word[-10:]}"


def fold(word: str, language: str = ENGLISH) -> str:
    """Lower case, without accents: `Café` is `cafe`. Other languages keep their own letters."""
    if language != ENGLISH:
        return get_pack(language).rules.fold(word)
    if word.isascii():
        return word.lower()
    return "".join(map(_fold_letter, word)).translate(_PLAIN_LETTERS)


def _fold_letter(char: str) -> str:
    apart = unicodedata.normalize("NFKD", char).casefold()
    if " " in apart:  # an accent that stands alone, such as ¨, comes apart into a space
        return char
    return "".join(part for part in apart if not unicodedata.combining(part))
