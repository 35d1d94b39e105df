"""What was written or stored with the second release keeps working."""

import csv
import inspect
import shutil
from pathlib import Path

import pytest

import chesskit as ck
from chesskit.cli.main import read_arguments
from chesskit.teaching.workspace.folder import course_at
from tests.support import PROGRAMS
from tests.support.notebooks import sources
from tests.support.second_release import LESSONS, make_folder

KEYWORDS = {
    "exercise": "name solution cases hints mistakes typed any_order",
    "game_panel": "compare",
    "mine": "name",
    "playground": "position rules invented",
    "predict": "subject arguments choices",
    "progress": "folder",
    "save_program": "path function arguments",
    "trace": "function arguments",
}
COMMAND_LINES = [
    "lessons mine --update",
    "lessons --reset 03",
    "progress mine",
    "check play Chess.java --settings my.toml --json",
    "check play -- ./game",
    "grade class.zip --lesson 02 --out marks --allow Game --seconds 5",
    "grade class --exercises rook validate exam.py --out marks",
    "worksheet --roster class.csv --out week5",
]
EXAM = """
import chesskit as ck

def thrice(n):
    return 3 * n

EXAM = [ck.exercise("thrice", thrice, [1, 2], hints=["Multiply."], mistakes={"No.": abs})]
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", KEYWORDS)
def test_every_released_parameter_is_there_in_its_order(name):
    released, now = KEYWORDS[name].split(), inspect.signature(getattr(ck, name)).parameters
    assert [parameter for parameter in now if parameter in released] == released


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_every_released_command_line_is_accepted(line):
    assert read_arguments(line.split()).command == line.split()[0]


@pytest.mark.slow
def test_a_solved_folder_is_solved_before_and_after_an_update(terminal):
    folder = make_folder(Path("chess-lessons"))
    assert "Solved 75 of" in terminal("progress")[1]
    assert terminal("lessons", "--update")[0] == 0 and "Solved 75 of" in terminal("progress")[1]
    for file, cells in LESSONS.items():
        now = sources(folder / file)
        assert all(now[id].startswith(texts[1]) for id, _, *texts in cells if texts[1:])


def test_a_released_lesson_is_marked_by_the_same_exercises():
    for file, cells in LESSONS.items():
        names = [id.removeprefix("exercise-") for id, *_ in cells if id.startswith("exercise-")]
        assert course_at().find_lesson(file).marked == names


@pytest.mark.slow
def test_an_exercise_file_and_settings_mark_a_class_as_they_did(terminal):
    Path("exam.py").write_text(EXAM)
    Path("class/ann").mkdir(parents=True)
    Path("class/ann/a.py").write_text("def thrice(n):\n    return n + n + n")
    Path("class/bo").mkdir()
    program = Path(shutil.copy(PROGRAMS / "capture.py", "class/ann"))
    program.write_text(program.read_text().replace('"done"', '"fin"'))
    Path("class/ann/chesskit.toml").write_text('main = "capture.py"\n[capture]\ndone = "fin"')
    assert terminal("grade", "class", "--exercises", "exam.py", "capture", "--out", "marks")[0] == 0
    row, _ = csv.DictReader(Path("marks/grades.csv").read_text().splitlines())
    released = {"student": "ann", "points": "2", "flags": "", "thrice": "1", "capture": "1"}
    assert released.items() <= row.items()
