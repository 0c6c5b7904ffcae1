"""This module writes the API references from the source of the public names."""

import ast
import dataclasses
import enum
import inspect
import json
import re
from collections.abc import Collection, Iterator, Sequence
from importlib import import_module
from typing import NamedTuple, NewType

from docs.source import Definition, Function, constructor, find, hint, literal, type_of

import parlorbot

FIRST = ["Game", "Handlers", "Context", "Refused", "md", "Markdown", "Model", "ServerField"]
TEST_CLASSES = {
    "parlorbot_sandbox.parlor": ["Parlor"],
    "parlorbot_sandbox.discord.people": ["Person"],
    "parlorbot_sandbox.discord.model": [
        "Message",
        "Interaction",
        "Form",
        "Channel",
        "Server",
        "Role",
        "Member",
        "User",
    ],
    "parlorbot_sandbox.discord.world": ["World"],
    "parlorbot_sandbox.discord.rest": ["Api", "Fault", "Exchange"],
}
WIDTH = 88
"""A longer signature gets a line for each parameter."""

# A class's constructor is shown, unless its name or its module is here: the reader is handed these.
_GIVEN = {
    *("parlorbot.api.entities", "parlorbot_sandbox.discord.model"),
    *("Cli", "Command", "DatabaseTools", "GameSpec", "Page", "RunningBot", "Setting", "Vitals"),
    *("Api", "Exchange", "Parlor", "Person", "World"),
}
# The simulator's own parts use these, and a game's test has no need to.
_PLUMBING = {
    "Api": "world request",
    "Channel": "kind mention_names",
    "Interaction": "kind acknowledged_as original sent token",
    "Parlor": "close",
    "Person": "world joining owning picker use",
    "Server": "mention_names",
    "World": "clock lock listeners after_action base_url token interactions attachments "
    "global_commands new_id emit opening_events gateway_url publish announce "
    "emit_to_first_shard open_channel close_channel change_thread",
}


class Signature(NamedTuple):
    """A signature says how a name is used. A variable's has no parameters."""

    name: str
    parameters: Sequence[str] | None = None
    ending: str = ""

    def __str__(self) -> str:
        inside = "" if self.parameters is None else f"({', '.join(self.parameters)})"
        return f"{self.name}{inside}{self.ending}"

    @property
    def is_long(self) -> bool:
        return bool(self.parameters) and len(str(self)) > WIDTH

    def block(self) -> str:
        lines = "".join(f"    {each},\n" for each in self.parameters or ())
        text = f"{self.name}(\n{lines}){self.ending}" if self.is_long else self
        return f"```python\n{text}\n```"


def reference(package: str) -> str:
    """Describe each name that the package exports, from wherever the host defines it."""
    module = import_module(package)
    names = dict.fromkeys([*(FIRST if module is parlorbot else ()), *module.__all__])
    writer = Writer({*parlorbot.__all__, *names})
    shown = (name for name in names if not inspect.ismodule(getattr(module, name)))
    return "\n\n".join(writer.section(_find(package, name)) for name in shown)


def fixtures(module: str) -> str:
    """Describe the pytest fixtures, and the classes that they give to a test."""
    writer = Writer({*parlorbot.__all__, *(it for each in TEST_CLASSES.values() for it in each)})
    defined = (find(module, name) for name in vars(import_module(module)) if name[0] != "_")
    sections = [writer.fixture(each) for each in defined if each and "fixture" in each.decorators]
    for place, names in TEST_CLASSES.items():
        sections += [writer.section(_find(place, name), every_attribute=True) for name in names]
    return "\n\n".join(["## Fixtures", *sections])


@dataclasses.dataclass
class Writer:
    """A writer makes the sections of one page, whose reader can look up the `public` names."""

    public: Collection[str]

    def section(self, it: Definition, every_attribute: bool = False) -> str:
        assert it.doc, f"{it.name} is public, so it needs a docstring."
        if not isinstance(it.node, ast.ClassDef):
            use = self._top_level(it)
            shown = [use.block()] if str(use) != it.name else []
            return "\n\n".join([f"## {it.name}", *shown, _prose(it.doc)])
        call = self._constructor(it)
        parts = [f"## {it.name}", *([call.block()] if call else ()), _prose(it.doc)]
        if issubclass(it.thing, enum.Enum):
            parts.append(f"It has {', '.join(f'`{name}`' for name in it.thing.__members__)}.")
        passed = {re.split("[: ]", each)[0] for each in (call and call.parameters) or ()}
        holder = "game" if it.thing in parlorbot.Game.__mro__ else it.name.lower()
        members = [
            (self._signature(each, owner, holder), each.doc)
            for owner, each in self._members(it, every_attribute)
            if each.doc or each.name not in passed
        ]
        if bare := [f"- `{signature}`" for signature, doc in members if not doc]:
            parts += ["It has:", "\n".join(bare)]
        return "\n\n".join([*parts, *(_entry(*each) for each in members if each[1])])

    def fixture(self, it: Definition) -> str:
        """Describe a fixture. One that gives a function has that function's signature."""
        assert it.doc, f"{it.name} is public, so it needs a docstring."
        assert isinstance(it.node, Function)
        within = (each for step in it.node.body for each in ast.walk(step))
        inner = next((each for each in within if isinstance(each, Function)), None)
        given = self._signature(it._replace(node=inner or it.node))
        if not inner:
            kind = re.sub(r"^Iterator\[(.*)\]$", r"\1", given.ending.removeprefix(" -> "))
            given = Signature(it.name, None, f": {kind}")
        return _entry(given, it.doc)

    def _top_level(self, it: Definition) -> Signature:
        if isinstance(it.value, ast.Subscript | ast.BinOp):
            return Signature(it.name, None, f" = {hint(it.value, it.module, self.public)}")
        if isinstance(it.thing, str):
            return Signature(it.name, None, f" = {json.dumps(it.thing, ensure_ascii=False)}")
        if it.value and (type(it.thing) in (int, float) or isinstance(it.thing, NewType)):
            return Signature(it.name, None, f" = {literal(it.value, it.module)}")
        return self._signature(it)

    def _constructor(self, it: Definition) -> Signature | None:
        if {it.name, it.module} & _GIVEN or issubclass(it.thing, enum.Enum):
            return None
        if init := constructor(it):
            parameters = self._parameters(init)
            return Signature(it.name, parameters) if parameters else None
        if "dataclass" not in it.decorators or issubclass(it.thing, parlorbot.Settings):
            return None
        fields = {each.name: each for owner in _lineage(it, ()) for each in owner.members()}
        written: list[str] = []
        for name, each in inspect.signature(it.thing).parameters.items():
            if each.kind is each.KEYWORD_ONLY and "*" not in written:
                written.append("*")
            default = _default(fields[name])
            written.append(f"{self._signature(fields[name])}{f' = {default}' if default else ''}")
        return Signature(it.name, written)

    def _members(
        self, it: Definition, every_attribute: bool
    ) -> Iterator[tuple[Definition, Definition]]:
        """List a class's public members, each with the class that defines it."""
        foreign = [each for each in it.thing.__mro__ if not each.__module__.startswith("parlorbot")]
        hidden = {"Meta", "DoesNotExist", *_PLUMBING.get(it.name, "").split()}
        hidden |= set(getattr(it.thing, "__members__", ()))
        for owner in _lineage(it, self.public):
            init = constructor(owner)
            assigned = init.members() if init else []
            attributes = [each for each in assigned if each.doc or every_attribute]
            for each in (*attributes, *owner.members()):
                is_override = not each.doc and any(each.name in vars(base) for base in foreign)
                if not (each.name.startswith("_") or each.name in hidden or is_override):
                    hidden.add(each.name)
                    yield owner, each

    def _signature(
        self, it: Definition, owner: Definition | None = None, holder: str = ""
    ) -> Signature:
        """Write how a name is used. A decorator is shown on a variable called `holder`."""
        known = type_of(it, owner)
        kind = hint(*known, self.public) if known else ""
        if not isinstance(it.node, Function) or it.decorators & {"property", "cached_property"}:
            return Signature(it.name, None, kind and f": {kind}")
        parameters = self._parameters(it)
        if holder and (variable := _decorates(it, kind)):
            options = [each for each in parameters if not re.match(rf"/|\w+: {variable}\b", each)]
            return Signature(f"@{holder}.{it.name}", options or None)
        kind = kind.replace("AbstractContextManager", "ContextManager")
        if "contextmanager" in it.decorators:
            kind = kind.replace("Iterator", "ContextManager", 1)
        name = f"await {it.name}" if isinstance(it.node, ast.AsyncFunctionDef) else it.name
        return Signature(name, parameters, kind and f" -> {kind}")

    def _parameters(self, function: Definition) -> list[str]:
        assert isinstance(function.node, Function)
        given, module = function.node.args, function.module

        def write(each: ast.arg, default: ast.expr | None = None) -> str:
            kind = f": {hint(each.annotation, module, self.public)}" if each.annotation else ""
            return f"{each.arg}{kind}{f' = {literal(default, module)}' if default else ''}"

        placed = [*given.posonlyargs, *given.args]
        defaults = [*[None] * (len(placed) - len(given.defaults)), *given.defaults]
        written = list(map(write, placed, defaults))
        if given.posonlyargs:
            written.insert(len(given.posonlyargs), "/")
        if given.vararg or given.kwonlyargs:
            written.append(f"*{write(given.vararg) if given.vararg else ''}")
        written += map(write, given.kwonlyargs, given.kw_defaults)
        written += [f"**{write(given.kwarg)}"] if given.kwarg else []
        while written and written[0] in ("self", "cls", "/"):
            del written[0]
        return written


def _find(module: str, name: str) -> Definition:
    found = find(module, name)
    assert found, f"{module} neither defines nor imports {name}."
    return found


def _lineage(it: Definition, described: Collection[str]) -> list[Definition]:
    """List a class, then each base of ours up to the first that is described elsewhere."""
    found = [it]
    for base in it.thing.__mro__[1:]:
        if base.__name__ in described:
            break
        found += filter(None, [find(base.__module__, base.__name__)])
    return found


def _decorates(method: Definition, returns: str) -> str | None:
    """Get the type variable for the function that a method decorates, if it is a decorator."""
    shape = re.fullmatch(r"(\w+)|(?:\w+ \| )?Callable\[\[(\w+)\], \2\]", returns)
    name = shape and (shape[1] or shape[2])
    bound = getattr(getattr(import_module(method.module), name or "", None), "__bound__", None)
    return name if "Callable" in str(bound) else None


def _default(field: Definition) -> str:
    if isinstance(field.value, ast.Call) and ast.unparse(field.value.func).endswith("field"):
        options = {each.arg: literal(each.value, field.module) for each in field.value.keywords}
        factory = options.get("default_factory")
        return f"{factory}()" if factory else options.get("default", "")
    return literal(field.value, field.module) if field.value else ""


def _entry(signature: Signature, doc: str) -> str:
    if signature.is_long:
        return f"**`{signature.name}(…)`**\n\n{signature.block()}\n\n{_prose(doc)}"
    return f"**`{signature}`**\n\n{_prose(doc)}"


def _prose(doc: str) -> str:
    text, _, arguments = doc.partition("\n\nArgs:\n")
    items = re.sub(r"\n {5,}", " ", arguments)
    return "\n\n".join(filter(None, [text, re.sub(r"(?m)^ {4}(\w+):", r"- `\1`:", items)]))
