"""These functions find the kind of value that a type hint asks for."""

import enum
from collections.abc import Callable
from datetime import time
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from parlorbot.api import Attachment, Channel, Emoji, GameError, Member, Role
from parlorbot.api.hints import ChannelId, Languages, Range, Rest, RoleId, Suggest
from parlorbot.commands import kinds
from parlorbot.commands.kinds import Kind
from parlorbot.commands.languages import LanguageKind
from parlorbot.commands.lookups import ChannelKind, EmojiKind, IdKind, MemberKind, RoleKind

_PLAIN_TYPES = "one of these type hints: str, int, float, bool, a Literal, an Enum, time, Emoji"

_FOR_PARAMETERS: dict[Any, Kind] = {
    Member: MemberKind(),
    list[Member]: kinds.ListKind(MemberKind()),
    Channel: ChannelKind(),
    Role: RoleKind(),
    Attachment: kinds.FileKind(),
}
_FOR_SETTINGS: dict[Any, Kind] = {
    ChannelId: IdKind(ChannelKind()),
    tuple[ChannelId, ...]: kinds.ListKind(IdKind(ChannelKind()), when_empty="all"),
    RoleId: IdKind(RoleKind()),
    Path: kinds.PathKind(),
}


def hints_of(owner: Callable[..., Any]) -> dict[str, Any]:
    try:
        return get_type_hints(owner, include_extras=True)
    except NameError as error:
        raise GameError(
            f"The type hints of {owner.__name__} can't be read ({error}). "
            "Import those types at run time, not under TYPE_CHECKING."
        ) from None


def parameter_kind(hint: Any, where: str) -> Kind:
    others = "Rest, Member, list[Member], Channel, Role or Attachment"
    return _resolve(hint, _FOR_PARAMETERS, f"{where} needs {_PLAIN_TYPES}, {others}.")[0]


def setting_kind(hint: Any, where: str) -> Kind:
    others = "ChannelId, tuple[ChannelId, ...], RoleId or Path"
    kind, may_be_none = _resolve(hint, _FOR_SETTINGS, f"{where} needs {_PLAIN_TYPES}, {others}.")
    return kinds.OptionalKind(kind) if may_be_none else kind


def _resolve(hint: Any, special: dict[Any, Kind], problem: str) -> tuple[Kind, bool]:
    extras: dict[type, Any] = {}
    may_be_none = False
    while True:
        origin, args = get_origin(hint), get_args(hint)
        if origin is Annotated:
            hint = args[0]
            extras |= {type(extra): extra for extra in args[1:]}
        elif origin in (Union, UnionType) and len(args) == 2 and NoneType in args:
            hint, may_be_none = next(arg for arg in args if arg is not NoneType), True
        elif hint is str and Languages in extras:
            return LanguageKind(extras[Languages]), may_be_none
        elif kind := special.get(hint) or _plain(hint, extras.get(Range), extras.get(Suggest)):
            return kind, may_be_none
        else:
            raise GameError(problem)


def _plain(hint: Any, bounds: Range | None, suggest: Suggest | None) -> Kind | None:
    if hint in (str, Rest):
        return kinds.TextKind(bounds, suggest, takes_rest=hint is Rest)
    if hint in (int, float):
        return kinds.NumberKind(hint is int, bounds)
    if hint is bool:
        return kinds.SwitchKind()
    if hint is time:
        return kinds.TimeKind()
    if hint is Emoji:
        return EmojiKind()
    if get_origin(hint) is Literal:
        return kinds.ChoiceKind({str(value): value for value in get_args(hint)})
    if isinstance(hint, enum.EnumType):
        members: Any = hint
        return kinds.ChoiceKind({each.name.lower().replace("_", "-"): each for each in members})
    return None
