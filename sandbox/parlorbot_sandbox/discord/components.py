"""These checks refuse the buttons, menus and forms that Discord would."""

import re
from collections.abc import Container, Iterator

import emoji

from parlorbot_sandbox.discord.errors import check_length, require
from parlorbot_sandbox.discord.model import Json

ROW, BUTTON, TEXT_MENU, TEXT_INPUT, USER_MENU, ROLE_MENU, CHANNEL_MENU = 1, 2, 3, 4, 5, 6, 8
LABEL = 18
LINK_STYLE = 5
_MENUS = (TEXT_MENU, USER_MENU, ROLE_MENU, CHANNEL_MENU)
_REGIONAL_LETTER = re.compile("[\U0001f1e6-\U0001f1ff]")


def check_rows(rows: list[Json], own_emojis: Container[int]) -> None:
    """Check a message's controls. `own_emojis` has the ids of the emoji of the bot's servers."""
    check_length("components", rows, 5)
    _check_ids_differ([each for row in rows for each in _check_row(row, own_emojis)])


def check_form(form: Json) -> None:
    check_length("a form's title", form["title"], 45, 1)
    check_length("custom_id", form["custom_id"], 100, 1)
    check_length("a form's components", form["components"], 5, 1)
    for label in form["components"]:
        require(label["type"] == LABEL, "only Label components are simulated in a form")
        check_length("a field's label", label["label"], 45, 1)
        if label.get("description") is not None:
            check_length("a field's description", label["description"], 100, 1)
        _check_text_input(label["component"])
    _check_ids_differ([each["component"]["custom_id"] for each in form["components"]])


def bounds(menu: Json) -> tuple[int, int]:
    """Give the fewest and the most picks that a menu takes."""
    fewest, most = menu.get("min_values"), menu.get("max_values")
    return 1 if fewest is None else fewest, 1 if most is None else most


def _check_ids_differ(ids: list[str]) -> None:
    require(len(ids) == len(set(ids)), "a custom_id is repeated")


def _check_row(row: Json, own_emojis: Container[int]) -> Iterator[str]:
    require(row["type"] == ROW, "only rows are simulated at the top of a message")
    controls = row["components"]
    check_length("a row", controls, 5 if all(it["type"] == BUTTON for it in controls) else 1, 1)
    for control in controls:
        (_check_button if control["type"] == BUTTON else _check_menu)(control)
        for part in (control, *control.get("options", ())):
            if part.get("emoji") is not None:
                _check_emoji(part["emoji"], own_emojis)
        if control.get("style") != LINK_STYLE:
            check_length("custom_id", control["custom_id"], 100, 1)
            yield control["custom_id"]


def _check_button(button: Json) -> None:
    require(button["style"] in range(1, 6), "a button's style is from 1 to 5")
    check_length("label", button.get("label"), 80, int(not button.get("emoji")))
    if button["style"] == LINK_STYLE:
        require(button.get("custom_id") is None, "a link button has no custom_id")
        check_length("url", button["url"], 512)
        require(re.fullmatch(r"(https?|discord)://[^\s/]\S*", button["url"]), "not a valid url")
    else:
        require(button.get("url") is None, "only a link button has a url")


def _check_menu(menu: Json) -> None:
    require(menu["type"] in _MENUS, f"a control of type {menu['type']} is not simulated")
    check_length("placeholder", menu.get("placeholder"), 150)
    fewest, most = bounds(menu)
    require(0 <= fewest <= most and 1 <= most <= 25, "min_values or max_values is out of range")
    if menu["type"] != TEXT_MENU:
        require("options" not in menu, "only a text menu has options")
        return
    options = menu["options"]
    require(most <= check_length("options", options, 25, 1), "max_values too high")
    require(len({each["value"] for each in options}) == len(options), "an option is repeated")
    for option in options:
        check_length("option label", option["label"], 100, 1)
        check_length("option value", option["value"], 100, 1)
        check_length("option description", option.get("description"), 100)


def _check_emoji(given: Json, own_emojis: Container[int]) -> None:
    name = given["name"]
    check_length("emoji name", name, 32)
    if given.get("id") is not None:
        require(int(given["id"]) in own_emojis, f"Invalid emoji {name!r}")
    else:
        require(emoji.is_emoji(name) or _REGIONAL_LETTER.fullmatch(name), f"Invalid emoji {name!r}")


def _check_text_input(field: Json) -> None:
    require(field["type"] == TEXT_INPUT, "only text inputs are simulated in a form")
    require(field["style"] in (1, 2), "a text input's style is 1 or 2")
    require(field.get("label") is None, "a text input inside a Label has no label of its own")
    check_length("custom_id", field["custom_id"], 100, 1)
    check_length("placeholder", field.get("placeholder"), 100)
    least, most = field.get("min_length") or 0, field.get("max_length")
    most = 4000 if most is None else most
    require(0 <= least <= most and 1 <= most <= 4000, "min_length or max_length is out of range")
    if field.get("value"):
        check_length("a field's value", field["value"], most, least)
