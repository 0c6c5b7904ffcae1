"""The code's shape: no import cycles, and libraries' private names each kept in one module."""

import re
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]


def test_no_modules_import_each_other_in_a_circle():
    """Imports under TYPE_CHECKING and inside functions count too."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    graph = grimp.build_graph(*project["tool"]["importlinter"]["root_packages"], cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert "parlorbot.engine.transaction" in imports["parlorbot.engine.context"]
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_undocumented_names_of_disnake_and_peewee_stay_in_their_modules():
    """ruff finds those with one underscore on another object. These are the rest."""
    names = re.compile(
        r"disnake\.http|\.http\b|self\._connection|extra_events|__shard_id__"
        r"|__data__|__rel__|self\._dirty|sort_models|\.orig\b|_initialize_connection"
    )
    sources = [path for it in ("host", "plugins", "sandbox") for path in ROOT.glob(f"{it}/**/*.py")]
    users = {path.name for path in sources if names.search(path.read_text("utf-8"))}
    assert users == {"disnake_internals.py", "peewee_internals.py"}
