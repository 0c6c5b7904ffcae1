"""These routes take a bot's answers to slash commands, clicks and forms."""

from parlorbot_sandbox.discord import payloads
from parlorbot_sandbox.discord.components import check_form
from parlorbot_sandbox.discord.errors import ApiError, require
from parlorbot_sandbox.discord.limits import check_choices
from parlorbot_sandbox.discord.model import Form, Interaction, Json, Message, created_at
from parlorbot_sandbox.discord.routing import Call, Routes

routes = Routes()

WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
ACKNOWLEDGE_SECONDS = 3
TOKEN_SECONDS = 15 * 60
_MESSAGE, _THINKING, _NO_MESSAGE, _UPDATE, _CHOICES, _FORM = 4, 5, 6, 7, 8, 9
_ANSWERS_TO = {
    2: (_MESSAGE, _THINKING, _FORM),
    3: (_MESSAGE, _THINKING, _NO_MESSAGE, _UPDATE, _FORM),
    4: (_CHOICES,),
    5: (_MESSAGE, _THINKING, _NO_MESSAGE, _UPDATE),
}


@routes.add("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def acknowledge(call: Call) -> Json | None:
    interaction = call.world.interactions.get(call.values["interaction_token"])
    if interaction and interaction.acknowledged_as:
        raise ApiError(400, 40060, "Interaction has already been acknowledged")
    if not interaction or _age(call, interaction) > ACKNOWLEDGE_SECONDS:
        raise ApiError(404, 10062, "Unknown interaction")
    kind, data = call.body["type"], call.body.get("data") or {}
    require(kind in _ANSWERS_TO[interaction.kind], f"type {kind} doesn't answer this interaction")
    require(interaction.clicked or kind not in (_NO_MESSAGE, _UPDATE), "it came from no message")

    if kind == _CHOICES:
        check_choices(data["choices"])
        interaction.choices = {each["name"]: each["value"] for each in data["choices"]}
    elif kind == _FORM:
        check_form(data)
        interaction.form = Form(data["title"], data["custom_id"], data["components"])
    elif kind in (_MESSAGE, _THINKING):
        interaction.original = _new_message(call, interaction, data, thinking=kind == _THINKING)
    else:
        interaction.original = interaction.clicked
        if kind == _UPDATE:
            _edit(call, interaction, data)
    interaction.acknowledged_as = kind

    if call.query.get("with_response") != "true":
        return None
    message = {"message": payloads.message(interaction.original)} if interaction.original else {}
    summary = {"id": str(interaction.id), "type": interaction.kind}
    return {"interaction": summary, "resource": {"type": kind, **message}}


@routes.add("POST", WEBHOOK)
def follow_up(call: Call) -> Json:
    interaction = _acknowledged(call)
    original = interaction.original
    if original and original.thinking and not original.deleted:
        # It takes the place of "thinking…" and keeps that audience, whatever its own flags say.
        return _edit(call, interaction, call.body)
    return payloads.message(_new_message(call, interaction, call.body))


@routes.add("GET", WEBHOOK + "/messages/@original")
def get_original(call: Call) -> Json:
    return payloads.message(_original(_acknowledged(call)))


@routes.add("PATCH", WEBHOOK + "/messages/@original")
def edit_original(call: Call) -> Json:
    return _edit(call, _acknowledged(call), call.body)


@routes.add("DELETE", WEBHOOK + "/messages/@original")
def delete_original(call: Call) -> None:
    message = _original(_acknowledged(call))
    message.deleted = True
    call.world.announce("MESSAGE_DELETE", message)


def _age(call: Call, interaction: Interaction) -> float:
    return call.world.clock() - created_at(interaction.id)


def _acknowledged(call: Call) -> Interaction:
    interaction = call.world.interactions.get(call.values["webhook_token"])
    if not interaction or not interaction.acknowledged_as:
        raise ApiError(404, 10015, "Unknown Webhook")
    if _age(call, interaction) > TOKEN_SECONDS:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    return interaction


def _original(interaction: Interaction) -> Message:
    if not interaction.original or interaction.original.deleted:
        raise ApiError(404, 10008, "Unknown Message")
    return interaction.original


def _edit(call: Call, interaction: Interaction, body: Json) -> Json:
    message = call.fill(_original(interaction), body)
    message.edited_at = call.world.clock()
    call.world.announce("MESSAGE_UPDATE", message)
    return payloads.message(message)


def _new_message(
    call: Call, interaction: Interaction, body: Json, thinking: bool = False
) -> Message:
    world, private = call.world, bool((body.get("flags") or 0) & 64)
    message = Message(world.new_id(), interaction.channel, world.bot, private=private)
    message.interaction, message.thinking = interaction, thinking
    interaction.sent.append(message if thinking else call.fill(message, body))
    return world.publish(message)
