"""When the bot gains a request, an effect or a kind of answer, the selftest must gain it too."""

import ast
import json
from importlib import import_module
from pathlib import Path

import pytest

import parlorbot.discord
from parlorbot.discord.delivery import failures, interactions
from parlorbot.engine import effects
from support import openapi
from support.program import running
from support.selftest import Stage

ADAPTER = Path(parlorbot.discord.__file__).parent
METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
SPY = """
import json, sys
from parlorbot import hookimpl
from parlorbot.discord.delivery.rest import RestClient

send = RestClient.send

async def spying(self, request, *args):
    frame, lines, effects = sys._getframe(), [], []
    while frame:
        lines.append([frame.f_code.co_filename, frame.f_lineno])
        effects.append(type(frame.f_locals.get("effect")).__name__)
        frame = frame.f_back
    with open("sent.jsonl", "a") as file:
        print(json.dumps([request.method, request.template, lines, effects]), file=file)
    return await send(self, request, *args)

RestClient.send = spying

@hookimpl
def register_services():
    return []
"""


@pytest.fixture(scope="module")
def whole_run(tmp_path_factory):
    with running(tmp_path_factory.mktemp("selftest")) as program:
        stage = Stage(program)
        stage.launch("--wait", "60", *stage.everything, **program.add_game("spy", SPY))
        stage.take_part()
        stage.status, stage.result = stage.finish()
        lines = (program.folder / "sent.jsonl").read_text().splitlines()
        stage.sent = [json.loads(each) for each in lines]
    return stage


def uncovered(source, path, names, sent):
    """List each method in the source whose route was not sent, and whose code sent nothing."""
    tree = ast.parse(source)
    parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    for node in ast.walk(tree):
        if not (isinstance(node, ast.Constant) and node.value in METHODS):
            continue
        place = parents[node]
        while not isinstance(place, ast.Call | ast.FunctionDef | ast.AsyncFunctionDef | ast.Module):
            place = parents[place]
        lines = range(getattr(place, "lineno", 0), getattr(place, "end_lineno", 0) + 1)
        route = route_after(node, place, names)
        if not any(
            method == node.value
            and (template == route or any(f == str(path) and n in lines for f, n in stack))
            for method, template, stack, _ in sent
        ):
            yield f"{node.value} at {path.name}:{node.lineno}"


def route_after(method, call, names):
    """Get the template that follows a method, if it is a constant."""
    arguments = getattr(call, "args", None)
    if isinstance(arguments, list) and method in arguments[:-1]:
        template = arguments[arguments.index(method) + 1]
        return names.get(template.id) if isinstance(template, ast.Name) else None
    return None


def test_with_a_person_every_check_passes_and_nothing_is_left(whole_run):
    assert (whole_run.status, set(whole_run.result.results.values())) == (0, {"ok"}), (
        whole_run.result
    )
    assert whole_run.left() == whole_run.api.mistakes == []
    assert [each for each in whole_run.world.messages.values() if each.pinged] == []


def test_it_sends_every_request_that_the_adapter_has(whole_run):
    missing = []
    for path in sorted(set(ADAPTER.rglob("*.py")) - {ADAPTER / "disnake_internals.py"}):
        name = ".".join(path.relative_to(ADAPTER.parents[1]).with_suffix("").parts)
        names = vars(import_module(name))
        missing += uncovered(path.read_text("utf-8"), path, names, whole_run.sent)
    assert missing == [], "Add a check to host/parlorbot/builtins/selftest."


def test_a_new_route_would_be_noticed(whole_run):
    path = ADAPTER / "delivery" / "effect_sender.py"
    added = 'async def type_away(sender):\n    await sender.send("POST", _CHANNEL + "/typing")\n'
    source, names = path.read_text("utf-8") + added, {}
    before = set(uncovered(path.read_text("utf-8"), path, names, whole_run.sent))
    [new] = set(uncovered(source, path, names, whole_run.sent)) - before
    assert new == f"POST at effect_sender.py:{len(source.splitlines())}"


def test_it_sends_every_effect_and_every_kind_of_answer(whole_run):
    sent = {name for *_, names in whole_run.sent for name in names}
    assert {each.__name__ for each in (*failures._ACTIONS, effects.Ask)} <= sent
    callbacks = [it for it in whole_run.api.exchanges if it.path.endswith("/callback")]
    tree = ast.parse(Path(interactions.__file__).read_text("utf-8"))
    calls = [it for it in ast.walk(tree) if isinstance(it, ast.Call)]
    kinds = [it.args[0].id for it in calls if getattr(it.func, "attr", "") == "_acknowledge"]
    assert {it.body["type"] for it in callbacks} == {vars(interactions)[it] for it in kinds}


def test_its_requests_fit_discords_description(whole_run):
    assert openapi.violations(whole_run.api.exchanges) == []
