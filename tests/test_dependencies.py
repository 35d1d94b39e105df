"""A library that only happens to be installed beside another may be gone in its next release."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OURS = {"chesskit", "tests", "tools"}


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def libraries_imported_in(folder):
    """The name that each is installed by, and one file that imports it."""
    modules = {}
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.split(".")[0]: path for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules[node.module.split(".")[0]] = path
    providers = packages_distributions()
    return {
        name_of(providers.get(module, [module])[0]): path
        for module, path in modules.items()
        if module not in OURS | sys.stdlib_module_names
    }


def test_the_package_declares_just_what_it_imports():
    declared = set(map(name_of, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["site"]))
    assert set(libraries_imported_in("chesskit")) == declared - {"pip", "jupyterlite-core"}  # run
    optional = declared - set(map(name_of, PROJECT["dependencies"]))
    users = [path for name, path in libraries_imported_in("chesskit").items() if name in optional]
    assert {path.parent.name for path in users} == {"site"}


@pytest.mark.parametrize("folder", ["tests", "tools"])
def test_what_developers_import_is_declared(folder):
    declared = set(map(name_of, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]))
    imported = libraries_imported_in(folder)
    assert "playwright" in imported
    assert {name: path for name, path in imported.items() if name not in declared} == {}


def test_every_library_has_a_lowest_version_for_make_platforms_to_run():
    assert [library for library in PROJECT["dependencies"] if ">=" not in library] == []
