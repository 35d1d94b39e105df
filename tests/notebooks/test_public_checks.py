"""Our check files are examples to copy, so they use only what any instructor can."""

import ast
import sys

import pytest

import chesskit as ck
from chesskit.teaching.workspace.folder import BUILT_IN

CHECKS = BUILT_IN / "checks"
FILES = sorted(path.relative_to(CHECKS).as_posix() for path in CHECKS.rglob("*.py"))
MAY_BE_PRIVATE = ["shared/dialogues.py", "shared/insides.py"]


def not_public(source):
    """The imports beyond Python, `import chesskit` and shared, and the private names after ck."""
    allowed = {*sys.stdlib_module_names, "shared"}
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names):
                modules = [alias.name for alias in names if alias.name != "chesskit"]
                yield from (module for module in modules if module.split(".")[0] not in allowed)
            case ast.ImportFrom(str(module)) if module.split(".")[0] not in allowed:
                yield module
            case ast.Attribute(ast.Name("ck" | "chesskit"), name) if name not in ck.__all__:
                yield f"ck.{name}"


@pytest.mark.parametrize("file", FILES)
def test_only_the_files_that_say_so_use_private_modules(file):
    source = (CHECKS / file).read_text(encoding="utf-8")
    if file in MAY_BE_PRIVATE:
        assert "private modules" in source.splitlines()[0]
    else:
        assert list(not_public(source)) == []


@pytest.mark.parametrize(
    "line",
    [
        "import chesskit.rules.pieces",
        "from chesskit.rules.pieces import KING",
        "from chesskit import rules",
        "def king(): return ck.rules.pieces.KING",
    ],
)
def test_each_way_to_a_private_module_is_noticed(line):
    assert list(not_public(line))
