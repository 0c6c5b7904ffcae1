"""These functions check what a person enters as their client would, and write it as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

from parlorbot_sandbox.discord import components, payloads
from parlorbot_sandbox.discord.model import Channel, Form, Json, Member, Role, Server, User
from parlorbot_sandbox.discord.world import World


class NotPossible(AssertionError):
    """Discord's client would not let the person do that."""


class Resolved(dict[str, Json]):
    """This collects the members, roles, channels and files that an interaction names by id."""

    def add(self, thing: Member | Role | Channel) -> str:
        if isinstance(thing, Member):
            self.put("members", thing.user.id, payloads.member(thing))
            return self.put("users", thing.user.id, payloads.user(thing.user))
        if isinstance(thing, Role):
            return self.put("roles", thing.id, payloads.role(thing))
        return self.put("channels", thing.id, payloads.channel(thing))

    def put(self, section: str, thing_id: object, payload: Json) -> str:
        self.setdefault(section, {})[str(thing_id)] = payload
        return str(thing_id)


def attach(world: World, name: str, data: bytes) -> Json:
    attachment_id = world.new_id()
    world.attachments[attachment_id] = data
    return payloads.attachment(attachment_id, name, data, world.base_url)


def command_data(
    world: World,
    server: Server,
    command: str,
    given: Mapping[str, Any],
    typing: bool = False,
) -> Json:
    path, offered = [], [*server.commands, *world.global_commands]
    for word in command.removeprefix("/").split():
        found = next((each for each in offered if each["name"] == word), None)
        if found is None:
            raise NotPossible(f"{command} is not in the picker.")
        path.append(found)
        offered = found.get("options", [])
    declared = {each["name"]: each for each in offered}
    required = {name for name, each in declared.items() if each.get("required")}
    incomplete = any(each["type"] < 3 for each in offered) or not required <= set(given)
    if set(given) - set(declared) or (incomplete and not typing):
        raise NotPossible(f"{command} takes {list(declared)}, not {list(given)}.")

    resolved = Resolved()
    options = [
        _option(world, server, declared[name], value, resolved) for name, value in given.items()
    ]
    if typing:
        if not declared[options[-1]["name"]].get("autocomplete"):
            raise NotPossible(f"{options[-1]['name']} has no autocomplete.")
        options[-1]["focused"] = True
    for step in reversed(path[1:]):
        options = [{"name": step["name"], "type": step["type"], "options": options}]
    top = {"id": path[0]["id"], "name": path[0]["name"], "type": 1}
    return top | {"options": options, "resolved": dict(resolved)}


def offered(menu: Json, user: User, where: Channel) -> dict[str, Member | Role | Channel | User]:
    """Give what a menu of members, roles or channels lists for this user, by id."""
    server = where.server
    if server is None:  # a DM knows of no server
        return {str(user.id): user} if menu["type"] == components.USER_MENU else {}
    if menu["type"] == components.USER_MENU:
        return {str(user_id): each for user_id, each in server.members.items()}
    if menu["type"] == components.ROLE_MENU:
        return {
            str(role_id): each for role_id, each in server.roles.items() if role_id != server.id
        }
    kinds = menu.get("channel_types")
    return {
        str(each.id): each
        for each in server.channels.values()
        if server.allows(user, each, "VIEW_CHANNEL") and (not kinds or each.kind in kinds)
    }


def control_data(control: Json, values: Sequence[str], user: User, where: Channel) -> Json:
    if control.get("disabled"):
        raise NotPossible("That control is disabled.")
    data = {"custom_id": control["custom_id"], "component_type": control["type"], "id": 1}
    if control["type"] == components.BUTTON:
        if values:
            raise NotPossible("A button takes no picks.")
        return data
    fewest, most = components.bounds(control)
    if not fewest <= len(values) <= most or len(set(values)) < len(values):
        raise NotPossible(f"That menu doesn't take {len(values)} picks, or one of them twice.")
    data["values"] = list(values)
    if control["type"] == components.TEXT_MENU:
        return data
    listed, resolved = offered(control, user, where), Resolved()
    for value in values:
        if (thing := listed.get(value)) is None:
            note = "" if where.server else " In a DM, Discord lists nothing of any server."
            raise NotPossible(f"That menu doesn't list that pick.{note}")
        if isinstance(thing, User):
            resolved.put("users", thing.id, payloads.user(thing))
        else:
            resolved.add(thing)
    return data | ({"resolved": dict(resolved)} if resolved else {})


def form_data(form: Form, values: Sequence[str], by_label: Mapping[str, str]) -> Json:
    def keyword(label: str) -> str:
        return label.casefold().replace(" ", "_")

    if len(values) > len(form.fields):
        raise NotPossible(f"That form has only the fields {form.labels}.")
    entered, keywords = dict(enumerate(values)), [keyword(each) for each in form.labels]
    for name, value in by_label.items():
        if keyword(name) not in keywords:
            raise NotPossible(f"No {name!r} in that form, only {form.labels}.")
        if (place := keywords.index(keyword(name))) in entered:
            raise NotPossible(f"{form.labels[place]} is filled in twice.")
        entered[place] = value
    filled = []
    for place, label in enumerate(form.fields):
        field = label["component"]
        text = entered.get(place, field.get("value") or "")
        _check_entry(label["label"], field, text)
        inner = {"type": field["type"], "id": 2 * place + 2, "custom_id": field["custom_id"]}
        outer = {"type": label["type"], "id": 2 * place + 1}
        filled.append(outer | {"component": inner | {"value": text}})
    return {"custom_id": form.custom_id, "components": filled}


def _check_entry(label: str, field: Json, text: object) -> None:
    if not isinstance(text, str):
        raise NotPossible(f"{label} takes text, not {text!r}.")
    if field.get("required") is not False and not text.strip():
        raise NotPossible(f"{label} must be filled in.")
    least, most = field.get("min_length") or 0, field.get("max_length") or 4000
    if text and not least <= len(text) <= most:
        span = f"{least} to {most}" if 0 < least < most else most if least else f"at most {most}"
        raise NotPossible(f"{label} takes {span} characters, not {len(text)}.")
    if "\n" in text and field["style"] == 1:
        raise NotPossible(f"{label} takes one line.")


def _option(world: World, server: Server, declared: Json, value: Any, resolved: Resolved) -> Json:
    match declared["type"], value:
        case 3, str():
            if "choices" in declared and value not in (c["value"] for c in declared["choices"]):
                raise NotPossible(f"{value!r} is not one of the choices.")
            for member in payloads.mentioned(value, server):
                resolved.add(member)
        case (4, int()) | (10, int() | float()):
            if not declared.get("min_value", value) <= value <= declared.get("max_value", value):
                raise NotPossible(f"{value} is out of range.")
        case 5, bool():
            pass
        case (6, Member()) | (7, Channel()) | (8, Role()):
            value = resolved.add(value)
        case 11, (str(name), bytes(data)):
            attachment = attach(world, name, data)
            value = resolved.put("attachments", attachment["id"], attachment)
        case _:
            raise NotPossible(f"{value!r} doesn't suit the option {declared['name']}.")
    return {"name": declared["name"], "type": declared["type"], "value": value}
