"""This module prepares forms, and reads them when they come back."""

import hashlib
import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from parlorbot.api import Button, Form, Refused, md, tr
from parlorbot.commands.annotations import hints_of, parameter_kind
from parlorbot.commands.arguments import read_value
from parlorbot.commands.kinds import Kind
from parlorbot.engine.callbacks import CustomId, check_arguments, find_handler
from parlorbot.engine.effects import Ask, Content, Control
from parlorbot.engine.events import Click
from parlorbot.engine.recent import Recent
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.transaction import Transaction

OPENER = "#"
"""A button with this for its handler opens a form that the host remembers."""

EXPIRED = tr("That form has expired, or is someone else's. Use the command again to get your own.")


def prepare(txn: Transaction, game: GameSpec, blank: CustomId, form: Form, hide: bool) -> Ask:
    """Make the effect. The ids say all that is needed, so an open form outlives a restart."""
    origin, found = txn.acting(), find_handler(game.buttons, form.handler, "form")
    check_arguments(found, form.args, fields=form.fields)
    fields = []
    for name, box in form.fields.items():
        _kind(found.handler, name)
        labelled = replace(box, label=box.label if box.label.strip() else _label(name))
        fields.append((f"{name}:{box.low}:{box.high}:{origin.clicked_id or 0}", labelled))
    unsealed = blank._replace(handler=found.name, args=form.args)
    sealed = unsealed._replace(position=_seal(txn, unsealed, (name for name, _ in fields)))
    button = _opener_id(sealed), Button(tr("Open") if hide else form.title, style="primary")
    opener = Content(md(tr("Tap the button to open the form.")), rows=((button,),))
    ask = Ask(game.name, origin.channel.id, sealed.encode(), form.title, tuple(fields), opener)
    txn.host.secrets.refuse(ask)
    txn.host.forms[origin.member.id, button[0]] = ask
    return ask


def field_names(answers: Iterable[str]) -> list[str]:
    return [each.partition(":")[0] for each in answers]


def source_message(answers: Iterable[str]) -> int | None:
    """Get the id of the public message whose control asked for the form, if one did."""
    last = next(iter(answers), "").rpartition(":")[2]
    return (int(last) or None) if last.isdecimal() else None


def read(
    txn: Transaction, handler: Callable[..., None], sent: CustomId, answers: Mapping[str, str]
) -> dict[str, Any]:
    """Turn what was typed into the handler's values. Raises `Refused`."""
    if sent.position != _seal(txn, sent._replace(position=0), answers):
        raise Refused(EXPIRED)
    values, parameters = {}, inspect.signature(handler).parameters
    for field, typed in answers.items():
        (name, low, high, _), text = field.split(":"), typed.strip()
        if not int(low) <= len(text) <= int(high):
            exact = tr("**{field}** takes exactly {high} characters.")
            span = exact if low == high else tr("**{field}** takes {low} to {high} characters.")
            raise Refused(md(span, field=_label(name), low=low, high=high))
        has_default = name in parameters and parameters[name].default is not inspect.Parameter.empty
        if text or not has_default:
            values[name] = read_value(name, _kind(handler, name), text, txn)
    return values


def offer_again(
    remembered: Recent[tuple[int, str], Ask], event: Click
) -> tuple[tuple[Control, ...], ...]:
    """Make the row whose button opens a refused form again, with what was typed still in it."""
    sent = CustomId.decode(event.custom_id)
    key = event.origin.member.id, _opener_id(sent) if sent else ""
    if not (event.answers and (ask := remembered.get(key))):
        return ()
    typed = ((name, replace(it, value=event.answers.get(name, ""))) for name, it in ask.fields)
    remembered[key] = replace(ask, fields=tuple(typed))
    return (((key[1], Button(tr("Edit and send again"))),),)


def is_opener(custom_id: str) -> bool:
    return f":{OPENER}:" in custom_id


def _opener_id(form: CustomId) -> str:
    return form._replace(handler=OPENER, args=()).encode()


def _seal(txn: Transaction, custom_id: CustomId, fields: Iterable[str]) -> int:
    """Sign a form for its player. Unlike a click, it comes with no message to check it against."""
    secret = txn.host.members.fingerprint(txn.server.id, txn.acting().member.id)
    signed = ascii([custom_id.encode(), sorted(fields), secret])
    return int(hashlib.sha256(signed.encode()).hexdigest()[:8], 16)


def _kind(handler: Callable[..., None], name: str) -> Kind:
    return parameter_kind(hints_of(handler).get(name, str), f"{name}, in {handler.__name__},")


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
