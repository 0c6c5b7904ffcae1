"""This module reads definitions from the source, with their types as the reference shows them."""

import ast
import inspect
import json
import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from functools import cache
from importlib import import_module
from itertools import zip_longest
from typing import Any, NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef


class Definition(NamedTuple):
    """A definition is a class, a function or a variable, whose docstring is the string after it."""

    name: str
    node: ast.stmt
    doc: str
    module: str
    value: ast.expr | None = None
    """This is what a variable is set to."""

    @property
    def decorators(self) -> set[str]:
        written = map(ast.unparse, getattr(self.node, "decorator_list", ()))
        return {each.partition("(")[0].rpartition(".")[2] for each in written}

    @property
    def thing(self) -> Any:
        """This is the live object, for a definition at its module's top level."""
        return getattr(import_module(self.module), self.name)

    def members(self) -> list["Definition"]:
        """List what a class defines, or the attributes that a method gives to `self`."""
        is_class = isinstance(self.node, ast.ClassDef)
        return list(_definitions(getattr(self.node, "body", []), self.module, not is_class))


def find(module: str, name: str) -> Definition | None:
    """Find where a name that a module uses is defined, if that is in this project."""
    if not module.startswith("parlorbot"):
        return None
    for each in _definitions(_body(module), module):
        if each.name == name:
            return each
    for node in _body(module):
        if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
            return find(node.module, name) if node.module and node.module != module else None
    return None


def hint(node: ast.expr, module: str, public: Collection[str]) -> str:
    """Write a type hint, spelling out each alias that a reader could not look up."""

    class Spell(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> ast.expr:
            found = None if node.id in public else find(module, node.id)
            if found and isinstance(found.value, ast.Subscript | ast.BinOp):
                return ast.Name(hint(found.value, found.module, {node.id, *public}))
            return node

        def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
            is_literal = ast.unparse(node.value) in ("Literal", "Annotated")
            return ast.Name(literal(node, module)) if is_literal else self.generic_visit(node)

        def visit_Constant(self, node: ast.Constant) -> ast.AST:
            if isinstance(node.value, str):
                return ast.Name(hint(ast.parse(node.value, mode="eval").body, module, public))
            return node

    return ast.unparse(Spell().visit(deepcopy(node)))


def literal(node: ast.expr, module: str) -> str:
    """Write a value, with a constant's number in place of its name."""
    value = getattr(import_module(module), node.id, None) if isinstance(node, ast.Name) else None
    if type(value) in (int, float) or isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    return re.sub(r"""("[^"]*")|'([^'"]*)'""", lambda it: it[1] or f'"{it[2]}"', ast.unparse(node))


def type_of(variable: Definition, owner: Definition | None = None) -> tuple[ast.expr, str] | None:
    """Get a variable's or a result's hint and its module. Without a hint, go by the value."""
    if isinstance(variable.node, ast.AnnAssign):
        return variable.node.annotation, variable.module
    if isinstance(variable.node, Function):
        return (variable.node.returns, variable.module) if variable.node.returns else None
    return _type_of_value(variable.value, variable.module, owner)


def constructor(owner: Definition) -> Definition | None:
    return next((each for each in owner.members() if each.name == "__init__"), None)


def _type_of_value(
    value: ast.expr | None, module: str, owner: Definition | None
) -> tuple[ast.expr, str] | None:
    init = owner and constructor(owner)
    match value:
        case ast.Constant(constant) if constant is not None:
            return ast.Name(type(constant).__name__), module
        case ast.List() | ast.ListComp() | ast.Dict() | ast.DictComp() | ast.Tuple():
            return ast.Name(type(value).__name__.removesuffix("Comp").lower()), module
        case ast.Name("self") if owner:
            return ast.Name(owner.name), owner.module
        case ast.Name(name):
            for each in ast.walk(init.node) if init else ():
                if isinstance(each, ast.arg) and each.arg == name and each.annotation:
                    return each.annotation, module
            found = find(module, name)
            return (value, module) if found and isinstance(found.node, ast.ClassDef) else None
        case ast.Call(ast.Name("replace"), [original, *_]):
            return _type_of_value(original, module, owner)
        case ast.Call(ast.Name(name) as called) if name[0].isupper():
            return called, module
        case ast.Call(ast.Attribute() as method):
            return _type_of_value(method, module, owner)
        case ast.Attribute(holder, name):
            known = _type_of_value(holder, module, owner)
            if parent := known and find(known[1], ast.unparse(known[0]).strip("'")):
                set_up = constructor(parent)
                members = [*parent.members(), *(set_up.members() if set_up else ())]
                member = next((each for each in members if each.name == name), None)
                return type_of(member, parent) if member and member.value is not value else None
    return None


@cache
def _body(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(import_module(module))).body


def _definitions(body: list[ast.stmt], module: str, of_self: bool = False) -> Iterator[Definition]:
    for node, following in zip_longest(body, body[1:]):
        if isinstance(node, ast.ClassDef | Function) and not of_self:
            found = Definition(node.name, node, ast.get_docstring(node) or "", module)
            if not found.decorators & {"overload", "setter"}:
                yield found
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            match following:
                case ast.Expr(ast.Constant(str(text))):
                    doc = inspect.cleandoc(text)
                case _:
                    doc = ""
            for target, value in _assignments(node):
                match target, of_self:
                    case (ast.Name(name), False) | (ast.Attribute(ast.Name("self"), name), True):
                        yield Definition(name, node, doc, module, value)


def _assignments(node: ast.Assign | ast.AnnAssign) -> Iterator[tuple[ast.expr, ast.expr | None]]:
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        if isinstance(target, ast.Tuple):
            yield from zip_longest(target.elts, getattr(node.value, "elts", ()))
        else:
            yield target, node.value
