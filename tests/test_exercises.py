import re
from functools import cache

import pytest
from learner_answers import MISTAKES, OTHER_RIGHT_ANSWERS

import chesskit as ck
from chesskit.exercises.catalogue import CATALOGUE
from tools.build_lessons import NOTEBOOKS, read

NAMES = [exercise.name for exercise in CATALOGUE.values()]
TOOLS = """
import chesskit as ck
from collections import namedtuple
from itertools import permutations, product
from pathlib import Path
from types import SimpleNamespace
Piece = namedtuple("Piece", "name color x y")
"""


@cache
def exercise_cells(folder):
    """For each exercise, the code of all the exercises in its lesson."""
    found = {}
    for path in folder.glob("*.ipynb"):
        cells = {c.id: c.source for c in read(path).cells if c.id.startswith("exercise-")}
        found |= {id.removeprefix("exercise-"): "\n".join(cells.values()) for id in cells}
    return found


def answer(name, written=(), folder=NOTEBOOKS / "solutions"):
    namespace = {}
    exec(TOOLS + exercise_cells(folder)[name], namespace)
    if isinstance(written, str):
        return eval(written, namespace)
    if written:
        source = ck.solution(name)
        for old, new in written:
            assert old in source
            source = source.replace(old, new)
        exec(source, namespace)
    return namespace[name]


def test_the_catalogue_the_lessons_and_these_tests_have_the_same_exercises():
    assert {*NAMES} == {*exercise_cells(NOTEBOOKS)} == {*OTHER_RIGHT_ANSWERS}
    assert {*NAMES} == {name for name, *_ in MISTAKES}


@pytest.mark.parametrize("name", NAMES)
def test_right_answers_pass_and_the_blank_does_not(name):
    for written in [(), OTHER_RIGHT_ANSWERS[name]]:
        result = ck.check(name, answer(name, written))
        assert result and result.diagnosis is None
    blank = ck.check(name, answer(name, folder=NOTEBOOKS))
    assert not blank and blank.diagnosis.startswith("Not attempted yet")


@pytest.mark.parametrize(
    ("name", "written", "words"), MISTAKES, ids=[f"{m[0]}-{m[2]}" for m in MISTAKES]
)
def test_a_known_mistake_is_named_and_nothing_else_is(name, written, words):
    result = ck.check(name, answer(name, written))
    assert not result and result.diagnosis, str(result)
    assert all(word in result.diagnosis for word in words.split("|")), result.diagnosis
    assert result.diagnosis.count("Also:") <= words.count("|"), result.diagnosis
    assert len(str(result)) < 1200 and "text/html" in result._repr_mimebundle_()[0]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "junk", [0, "text", [[1], None], {"a": []}, (2.5, 3), object, [(1, 1)]], ids=repr
)
def test_any_answer_gets_a_report(name, junk):
    result = ck.check(name, lambda *arguments: junk)
    assert not result and str(result).startswith(name)


@pytest.mark.parametrize("name", NAMES)
def test_hints_come_in_stages_and_then_the_solution(name):
    assert ck.hint(name).startswith("Hint 1") and ck.hint(name, 2).startswith("Hint 2")
    assert f'ck.solution("{name}")' in ck.hint(name, 9)
    assert re.search(rf"^(def|class) {name}\b", ck.solution(name), re.M)
    assert "###" not in ck.solution(name)
