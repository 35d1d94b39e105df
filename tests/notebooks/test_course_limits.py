"""The course's pace: how much a lesson asks for, and that nothing is needed before it is shown."""

import ast
import builtins
import re

import pytest
from nbformat.v4 import new_code_cell

from chesskit.teaching.workspace.folder import BUILT_IN as NOTEBOOKS
from tests.support.notebooks import read

LESSONS = {path.stem: read(path).cells for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb"))}
MOST_IN_A_LESSON, MOST_IN_AN_EXERCISE = 40, 15
# A call that would wait for the user, or write a program, is there for the learner to uncomment.
CALL_TO_UNCOMMENT = re.compile(r"^# (?=[\w.]+\(.*\)$)", re.MULTILINE)
# Whoever has seen one of these has seen them all: one table in lesson 1 gives the six.
COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def is_exercise(cell):
    return cell.id.startswith("exercise-")


def length(cell):
    """Every line of code counts, those that are given too."""
    lines = [line.strip() for line in cell.source.splitlines()]
    return sum(1 for line in lines if line and not line.startswith("#"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_and_its_exercises_are_short(lesson):
    lengths = {cell.id: length(cell) for cell in LESSONS[lesson] if is_exercise(cell)}
    assert sum(lengths.values()) <= MOST_IN_A_LESSON, lengths
    assert max(lengths.values(), default=0) <= MOST_IN_AN_EXERCISE, lengths


def ideas_in(tree):
    """The kinds of syntax, the built-in functions and the methods that some code uses."""
    for node in ast.walk(tree):
        yield "comparison" if isinstance(node, COMPARISONS) else type(node).__name__
        match node:
            case ast.Name(name, ast.Load()) if hasattr(builtins, name):
                yield name
            case ast.Call(ast.Attribute(ast.Call(), method)):
                yield from ("chained calls", f".{method}")
            case ast.Call(ast.Attribute(attr=method)):
                yield f".{method}"
            case ast.If(ast.Name()):
                yield "a variable as a condition"
            case ast.Attribute(ast.Name("ck"), name):
                yield f"ck.{name}"
            case ast.Assign([ast.Tuple()]) | ast.For(ast.Tuple()):
                yield "unpacking"
            case ast.Assign([ast.Subscript()]):
                yield "assigning to an item"
            case ast.Compare(ops=[_, _, *_]):
                yield "chained comparison"
            case ast.FunctionDef(name) if name in names_in(node):
                yield "recursion"


def names_in(tree):
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def needed_too_soon(cells):
    """For each exercise, what its solution uses that no example has run before it."""
    shown, not_run_yet, found = {"Module"}, {}, {}

    def run(statement):
        shown.update(ideas_in(statement))
        for name in names_in(statement):
            if name in not_run_yet:
                run(not_run_yet.pop(name))

    for cell in cells:
        if cell.cell_type != "code" or cell.id.startswith("check-"):
            continue
        tree = ast.parse(CALL_TO_UNCOMMENT.sub("", cell.source))
        if not is_exercise(cell):
            for statement in tree.body:
                if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                    not_run_yet[statement.name] = statement
                else:
                    run(statement)
        elif new := set(ideas_in(tree)) - shown:
            found[cell.id] = new
    return found


def test_nothing_is_needed_before_an_example_has_shown_it_running():
    _tour, *lessons = LESSONS.values()  # the tour shows code that it does not explain
    assert needed_too_soon([cell for cells in lessons for cell in cells]) == {}


def test_an_example_counts_only_if_it_comes_first_and_is_run():
    example = new_code_cell("def half(x):\n    return abs(x) // 2", id="example")
    call = new_code_cell("half(4)", id="call")
    exercise = new_code_cell("def row(x):\n    return abs(x) // 8", id="exercise-row")
    assert needed_too_soon([example, call, exercise]) == {}
    for cells in ([example, exercise], [example, exercise, call]):
        assert {"FloorDiv", "abs"} <= needed_too_soon(cells)["exercise-row"]


def test_the_ground_of_a_first_course_is_covered_by_exercises():
    cells = [cell for cells in LESSONS.values() for cell in cells if is_exercise(cell)]
    practiced = {idea for cell in cells for idea in ideas_in(ast.parse(cell.source))}
    wanted = {"Mod", "FloorDiv", ".values", "ListComp", "Try", ".write", "input", "recursion"}
    wanted |= {"Div", "print", "sum", "max", "enumerate", "zip", "set", "Raise", "super", "While"}
    wanted |= {".choice", "sorted", "Lambda"}
    assert wanted <= practiced
