"""Checking requests against Discord's own description of its API."""

import functools
import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

import pytest
from jsonschema import Draft202012Validator

DEFAULT = Path(__file__).parents[3] / "shared" / "data" / "discord-openapi.json"


@functools.cache
def description():
    path = Path(os.environ.get("DISCORD_OPENAPI", DEFAULT))
    if not path.is_file():
        pytest.skip("Set DISCORD_OPENAPI to a copy of Discord's OpenAPI description to run this.")
    return json.loads(path.read_text())


def violations(exchanges):
    return [f"{each.method} {each.path}: {fault}" for each in exchanges for fault in _faults(each)]


def _faults(exchange):
    route = description()["paths"].get(exchange.template, {})
    operation = route.get(exchange.method.lower())
    if operation is None:
        yield "no such operation"
        return
    pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", exchange.template)
    values = re.fullmatch(pattern, exchange.path).groupdict()
    for parameter in route.get("parameters", ()):
        yield from _check(unquote(values[parameter["name"]]), parameter["schema"])
    if "requestBody" in operation:
        content = operation["requestBody"]["content"]
        yield from _check(exchange.body, content["application/json"]["schema"])
    elif exchange.body is not None:
        yield "takes no body"


def _check(value, schema):
    validator = Draft202012Validator({**schema, "components": description()["components"]})
    return (error.message for error in validator.iter_errors(value))
