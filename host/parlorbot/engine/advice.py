"""This module tells a game's author of likely mistakes that Discord would take without a word."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice

from parlorbot.api import Refused, clip, escape
from parlorbot.api.text import MARKDOWN_MADE
from parlorbot.engine.effects import Content, Edit, Effect, Pin, key_of
from parlorbot.engine.faults import log
from parlorbot.engine.places import unscoped
from parlorbot.storage.tables import MessageRow, OutboxRow

ADVICE = "advice for the game's author"

_FLATTENED = (
    "{} seems to have been put into a plain str, as by an f-string or str.join, so it is escaped. "
    'Write md("{{}} wins", value), md("\\n").join(values) or kit.lines(values) instead.'
)
_NEVER_SENT = (
    "No message was sent here with the key {0!r}, so there is none to edit or pin. "
    "Send it first, with ctx.post(..., key={0!r}), or check the key's spelling."
)


class Adviser:
    """The adviser watches handlers in tests and the playground. Its advice may quote a player."""

    def __init__(self) -> None:
        stored = (row for table in (MessageRow, OutboxRow) for row in table.select())
        self._sent = {(row.channel, row.game, row.key) for row in stored}

    @contextmanager
    def watching(
        self, game: str, effects: Callable[[], list[Effect]], typed: str
    ) -> Iterator[None]:
        """Look over what the handlers in this block add to the `effects`, or refuse with."""
        reset = MARKDOWN_MADE.set(made := set[str]())
        texts: list[tuple[str, str]] = []
        try:
            yield
            texts = [(it.game, text) for it in effects() for text in _texts_of(it)]
            self._check_keys(effects())
        except Refused as refusal:
            texts = [(game, refusal.reason)]
            raise
        finally:
            MARKDOWN_MADE.reset(reset)
            _check_formatting(texts, [each for each in made if each not in typed])

    def _check_keys(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            place = effect.channel_id, effect.game, key_of(effect)
            needs_one = isinstance(effect, Edit) or (isinstance(effect, Pin) and effect.pinned)
            if (
                needs_one
                and place not in self._sent
                and not MessageRow.get_or_none(channel=place[0], game=place[1], key=place[2])
            ):
                advice = _NEVER_SENT.format(unscoped(str(place[2]))[1])
                log.warning(ADVICE, game=effect.game, advice=advice)
            self._sent.add(place)


def _texts_of(effect: Effect) -> Iterator[str]:
    """Give each text of an effect's message that Discord formats."""
    if isinstance(content := getattr(effect, "content", None), Content):
        yield content.text
        for embed in content.embeds:
            yield from (embed.title, embed.text, *(it for pair in embed.fields for it in pair))


def _check_formatting(texts: Iterable[tuple[str, str]], made: list[str]) -> None:
    shown = [(game, text) for game, each in texts if "\\" in (text := escape(each))]
    # A lone * or # is as likely to be meant literally.
    formatted = sorted((it for it in made if shown and len(it) > 3), key=len)
    flat = ((each, it) for each in formatted if (it := escape(str(each))) != each)
    found = ((game, each) for each, escaped in flat for game, text in shown if escaped in text)
    for game, each in islice(found, 1):
        what = "A mention" if re.fullmatch(r"<[@#]&?\d+>", each) else repr(clip(each, 60))
        log.warning(ADVICE, game=game, advice=_FLATTENED.format(what))
