"""This module writes the API references from the source of the public names."""

import ast
import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from itertools import zip_longest
from pathlib import Path

import parlorbot

FIRST = ["Game", "Handlers", "Context", "Refused", "md", "Markdown", "Model", "ServerField"]
_GIVEN_TO_PLUGINS = {"Cli", "DatabaseTools", "Handlers", "Page", "RunningBot"}
_MADE_BY_GAMES = {"Embed", "File", "Range", "Suggest"}
_DECORATORS = {"command", "button", "timer", "on_message"}


def reference(package: str) -> str:
    """Describe each name that the package exports, from wherever the host defines it."""
    module, root = import_module(package), Path(parlorbot.__file__).parent
    sections = []
    for name in dict.fromkeys([*(FIRST if module is parlorbot else ()), *module.__all__]):
        if inspect.ismodule(thing := getattr(module, name)):
            continue
        is_code = inspect.isclass(thing) or inspect.isfunction(thing)
        paths = [Path(inspect.getfile(thing))] if is_code else sorted(root.rglob("*.py"))
        trees = (ast.parse(path.read_text("utf-8")) for path in paths)
        _, node, doc = next(it for tree in trees for it in _definitions(tree.body) if it[0] == name)
        sections.append(_section(name, node, doc))
    return "\n\n".join(sections)


def _definitions(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt, str]]:
    """Each with its docstring, which for a variable is the string after it."""
    for node, following in zip_longest(body, body[1:]):
        match node, following:
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef() as defined, _:
                if "overload" not in map(ast.unparse, defined.decorator_list):
                    yield defined.name, node, ast.get_docstring(defined) or ""
            case (
                ast.Assign(targets=[ast.Name(name) | ast.Attribute(attr=name)])
                | ast.AnnAssign(target=ast.Name(name) | ast.Attribute(attr=name)),
                _,
            ):
                is_doc = isinstance(following, ast.Expr) and isinstance(
                    following.value, ast.Constant
                )
                yield (
                    name,
                    node,
                    ast.literal_eval(ast.unparse(following)) if following and is_doc else "",
                )


def _section(name: str, node: ast.stmt, doc: str) -> str:
    assert doc, f"{name} is public, so it needs a docstring."
    parts, members = [f"## {name}"], []
    if isinstance(node, ast.FunctionDef):
        parts.append(f"`{name}({_parameters(node)})`")
    for member, definition, its_doc in _definitions(
        node.body if isinstance(node, ast.ClassDef) else []
    ):
        if member == "__init__" and isinstance(definition, ast.FunctionDef):
            parts += [f"`{name}({_parameters(definition)})`"] * (name not in _GIVEN_TO_PLUGINS)
            members += [(it, about) for it, _, about in _definitions(definition.body) if about]
        elif (
            not member.startswith("_")
            and member not in ("Meta", "DoesNotExist")
            and name != "Model"
        ):
            members.append((_heading(member, definition), its_doc))
    if name in _MADE_BY_GAMES:
        signature = inspect.signature(getattr(parlorbot, name))
        plain = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        parts.append(f"`{name}{inspect.Signature(plain)}`")
        members.clear()
    parts.append(_prose(doc))
    if bare := [f"`{heading}`" for heading, its_doc in members if not its_doc]:
        parts.append(f"It has {', '.join(bare)}.")
    parts += [f"**`{heading}`**\n\n{_prose(its_doc)}" for heading, its_doc in members if its_doc]
    return "\n\n".join(parts)


def _heading(name: str, node: ast.stmt) -> str:
    if isinstance(node, ast.AsyncFunctionDef):
        return f"await {name}()"
    if not isinstance(node, ast.FunctionDef):
        return name
    if {"property", "cached_property"} & set(map(ast.unparse, node.decorator_list)):
        return name
    if name in _DECORATORS or name.startswith("on_") or name == "topic":
        options = _parameters(node).partition("*, ")[2]
        return f"@game.{name}(*, {options})" if options else f"@game.{name}"
    return f"{name}({_parameters(node)})"


def _parameters(function: ast.FunctionDef) -> str:
    for each in ast.walk(function.args):
        if isinstance(each, ast.arg):
            each.annotation = None
    return re.sub(r"^self(, )?|/, ", "", ast.unparse(function.args))


def _prose(doc: str) -> str:
    text, _, arguments = doc.partition("\n\nArgs:\n")
    items = re.sub(r"\n {5,}", " ", arguments)
    return "\n\n".join(filter(None, [text, re.sub(r"(?m)^ {4}(\w+):", r"- `\1`:", items)]))
