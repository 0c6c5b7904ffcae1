"""This module chooses the language of each message, and translates it."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from parlorbot.api import Button, Channel, Embed, Menu, Server
from parlorbot.engine import effects
from parlorbot.engine.catalogues import ENGLISH, languages_of
from parlorbot.engine.effects import Content, Effect
from parlorbot.engine.events import Origin
from parlorbot.engine.host import Host
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.state import ServerState

E = TypeVar("E", bound=Effect)

Say = Callable[[Any], Any]
"""This translates one text, and leaves alone whatever is not translatable."""


@dataclass(slots=True)
class Translator:
    """A translator puts what is said in one server into the language of those who will read it."""

    host: Host
    state: ServerState
    server: Server
    origin: Origin | None = None

    def effect(self, effect: E, about: GameSpec | None = None) -> E:
        """Translate an effect. One that the host sends may be `about` a game."""
        if not (hasattr(effect, "content") or isinstance(effect, effects.Ask | effects.OpenThread)):
            return effect
        game = about or self.host.specs.get(effect.game, HOST)
        language = self._language(game, effect.channel_id, self._is_for_actor(effect))
        made: Any = effect
        if isinstance(effect, effects.DirectMessage) and effect.if_closed:
            in_channel = self._say(self._language(game, effect.channel_id, private=False))
            made = replace(effect, if_closed=_content(effect.if_closed, in_channel))
        translated: E = made if language == ENGLISH else _effect(made, self._say(language))
        return translated

    def speaker(self, game: GameSpec, channel_id: int, *, private: bool = False) -> Say:
        """Get what translates a game's words outside a message, as in a topic."""
        return self._say(self._language(game, channel_id, private))

    def _say(self, language: str) -> Say:
        return partial(self.host.catalogues.translate, language=language)

    def _language(self, game: GameSpec, channel_id: int, private: bool) -> str:
        """Take the player's language if `private`, else the channel's, else the server's.

        One that the game is not translated into is passed over, so that what it borrows from the
        kit doesn't stand out from its own words.
        """
        players = self.origin.language if private and self.origin else None
        for each in (players, self._channels_language(game, channel_id), self.state.language):
            if each and (each == ENGLISH or each in languages_of(game.package)):
                return each
        return ENGLISH

    def _channels_language(self, sender: GameSpec, channel_id: int) -> str | None:
        """Get the one that is chosen there for the sender, or else for the game that holds it."""
        state, claim = self.state, self.state.claims.get(channel_id)
        for game in (sender, state.running(claim.game if claim else None)):
            if game and game.language_setting:
                unlisted = Channel(channel_id, "unknown", claim.parent_id if claim else None)
                if found := state.chosen_language(
                    game, self.server.channel(channel_id) or unlisted
                ):
                    return found
        return None

    def _is_for_actor(self, effect: Effect) -> bool:
        if isinstance(effect, effects.DirectMessage):
            return bool(self.origin and self.origin.member.id == effect.member_id)
        return not effects.is_public(effect)


def _effect(effect: Any, say: Say) -> Any:
    if isinstance(effect, effects.OpenThread):
        return replace(effect, name=say(effect.name))
    if isinstance(effect, effects.Ask):
        boxes = (
            (n, replace(it, label=say(it.label), hint=say(it.hint))) for n, it in effect.fields
        )
        opener = _content(effect.opener, say)
        return replace(effect, title=say(effect.title), fields=(*boxes,), opener=opener)
    return replace(effect, content=_content(effect.content, say))


def _content(content: Content, say: Say) -> Content:
    return replace(
        content,
        text=say(content.text),
        embeds=tuple(_embed(each, say) for each in content.embeds),
        rows=tuple(tuple((name, _control(it, say)) for name, it in row) for row in content.rows),
    )


def _embed(embed: Embed, say: Say) -> Embed:
    fields = [(say(name), say(value)) for name, value in embed.fields]
    texts = {"title": say(embed.title), "text": say(embed.text), "footer": say(embed.footer)}
    return replace(embed, fields=fields, **texts)


def _control(control: Button | Menu, say: Say) -> Button | Menu:
    control = copy(control)
    if isinstance(control, Button):
        control.label = say(control.label)
    else:
        control.prompt = say(control.prompt)
        control.options = {value: say(label) for value, label in control.options.items()}
    return control
