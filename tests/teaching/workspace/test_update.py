"""chesskit lessons --update and --reset: nothing of the learner's is ever lost."""

import json
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from chesskit.teaching.course.course import Course
from chesskit.teaching.workspace import folder as folders
from chesskit.teaching.workspace import jupyter
from chesskit.teaching.workspace import update as editions
from chesskit.teaching.workspace.folder import BUILT_IN as NOTEBOOKS
from chesskit.teaching.workspace.saved_work import SavedWork
from tests.support import second_release
from tests.support.first_release import EXERCISES, SOLVED, make_folder
from tests.support.notebooks import cell, cells_of, edit, save, sources

HALF = list(EXERCISES)[::2]
BLANK, ANSWER = "def f():\n    pass", "def f():\n    return 7"
KNIGHT = Path("chess-lessons/03_knight.ipynb")
SCRIPT = {"output_type": "display_data", "metadata": {}, "data": {"text/html": ["<script>"]}}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """The path of lesson 03 as a whole course, which a test may rewrite."""
    monkeypatch.setattr(folders, "BUILT_IN", tmp_path / "next")
    monkeypatch.setattr(folders, "_opened", lambda folder, edition: Course(folder))
    cells = [cell("Old", "words", "markdown"), cell("N = 1", "example")]
    cells += [cell(BLANK, "exercise-f"), cell("f()", "check-f")]
    path = save(tmp_path / "next" / KNIGHT.name, cells)
    path.with_name("course.toml").touch()
    return path


def files(folder="chess-lessons"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def is_trusted(path):
    notary = NotebookNotary()
    try:
        return notary.check_signature(nbformat.read(path, 4))
    finally:
        notary.store.close()


def test_the_first_editions_fingerprints_are_those_of_its_cells():
    wanted = {}
    for file, cells in SOLVED.items():
        wanted[f"solutions/{file}"] = {id: editions.fingerprint(s) for id, _, s in cells}
    for path in make_folder(Path("old")).glob("*.ipynb"):
        wanted[path.name] = editions.fingerprints({"cells": cells_of(path)})
    assert json.loads(editions.FIRST_EDITION.read_bytes()) == wanted


def test_an_untouched_folder_of_the_first_release_becomes_a_fresh_one(terminal):
    make_folder(Path("chess-lessons"))
    assert terminal("lessons", "--update")[0] == terminal("lessons", "fresh")[0] == 0
    for path in Path("fresh").glob("*.ipynb"):
        assert sources("chess-lessons" / Path(path.name)) == sources(path)


def test_a_half_done_folder_of_the_first_release_loses_nothing(terminal):
    folder = make_folder(Path("chess-lessons"), HALF)
    for file, cells in SOLVED.items():
        changes = {id: f"{source}\n# mine" for id, _, source in cells[::5]}
        added = {id: [cell(f"'after {id}", "twin", outputs=[SCRIPT])] for id, _, _ in cells[::7]}
        edit(folder / file, changes, added)
    before, blank = files(), make_folder(Path("blank"))
    own = {
        file: [
            c for c in cells_of(folder / file) if c["source"] != sources(blank / file).get(c["id"])
        ]
        for file in SOLVED
    }
    assert "newer text" in terminal("lessons")[1] and before.items() <= files().items()
    assert terminal("lessons", "--update")[0] == 0
    assert set(before.values()) <= set(files().values())
    for file in SOLVED:
        nbformat.validate(nbformat.read(folder / file, 4))
        now = [
            (c["source"].partition("\n\n\nck.check(")[0], c.get("outputs"))
            for c in cells_of(folder / file)
        ]
        assert all((c["source"], c.get("outputs")) in now for c in own[file])
        assert sources(NOTEBOOKS / file).keys() <= sources(folder / file).keys()
    after = files()
    assert terminal("lessons", "--update")[1] == "Your lessons are up to date.\n"
    assert "newer" not in terminal("lessons")[1] and files() == after


@pytest.mark.parametrize(
    ("theirs", "ours", "wanted"),
    [
        ({}, {"words": "New"}, ["New", "N = 1", BLANK, "f()"]),
        ({"words": "Mine"}, {"exercise-f": "..."}, ["Mine", "N = 1", "...", "f()"]),
        ({"exercise-f": ANSWER}, {"exercise-f": "...", "example": None}, ["Old", ANSWER, "f()"]),
        ({"words": "Mine"}, {"words": "New"}, ["New", "Mine", "N = 1", BLANK, "f()"]),
        ({"example": "N = 5"}, {"example": None}, ["Old", "N = 5", BLANK, "f()"]),
        ({"words": None, "example": None}, {"words": "New"}, [BLANK, "f()"]),
        ({"example": None, "exercise-f": None}, {"words": "New"}, ["New", BLANK, "f()"]),
        ({"example": None}, {"check-f": "f(N)"}, ["Old", "N = 1", BLANK, "f(N)"]),
        ({"words": "Mine", "check-f": None}, {"words": None}, ["Mine", "N = 1", BLANK, "f()"]),
    ],
)
def test_later_releases_tell_an_edit_from_old_text(terminal, next_release, theirs, ours, wanted):
    terminal("lessons")
    edit(KNIGHT, theirs)
    edit(next_release, ours)
    assert "newer text for 1 lesson." in terminal("lessons")[1]
    assert terminal("lessons", "--update")[1].startswith("Updated 03_knight.ipynb")
    assert list(sources(KNIGHT).values()) == wanted


@pytest.mark.parametrize("example", [None, "N = 2"])
def test_an_answer_keeps_the_old_example_that_it_uses(terminal, next_release, example):
    terminal("lessons")
    edit(KNIGHT, {"exercise-f": "def f():\n    return N"})
    edit(next_release, {"example": example})
    terminal("lessons", "--update")
    assert SavedWork(Course(NOTEBOOKS), KNIGHT.parent, [KNIGHT]).borrow("f")[0]() == 1


def test_an_older_answer_gets_its_check_as_its_last_line(terminal):
    folder = second_release.make_folder(Path("chess-lessons"))
    edit(folder / "02_sliders.ipynb", {"exercise-gap": f"{ANSWER}\nck.check('gap', f)"})
    before = {path: sources(path) for path in folder.glob("*.ipynb")}
    assert terminal("lessons", "--update")[0] == 0
    for path, old in before.items():
        new = sources(path)
        assert not [text for text in new.values() if text.startswith("ck.check(")]
        for id in (id for id in old if id.startswith("exercise-")):
            check = f"\n\n\nck.check({id.removeprefix('exercise-')})" * (id != "exercise-gap")
            assert new[id] == old[id].rstrip() + check


def test_updating_looks_at_each_statement_a_few_times(terminal, next_release):
    terminal("lessons")
    own = [cell(f"x = y + {n}\ny = x", f"own-{n}") for n in range(200)]
    edit(KNIGHT, after={"example": own})
    edit(next_release, {"words": "New"})
    lines = []

    def count(frame, *_):
        if frame.f_code.co_filename != editions.__file__:
            return None
        lines.append(frame.f_lineno)
        return count

    sys.settrace(count)
    try:
        terminal("lessons", "--update")
    finally:
        sys.settrace(None)
    assert len(sources(KNIGHT)) == 204 and 1000 < len(lines) < 200 * 150


def test_an_editor_that_drops_cell_ids(terminal, next_release):
    terminal("lessons")
    edit(KNIGHT, {"exercise-f": ANSWER}, after={"example": [cell("N + 1")]})
    notebook = json.loads(KNIGHT.read_bytes())
    for each in notebook["cells"]:
        del each["id"]
    KNIGHT.write_text(json.dumps(notebook))
    edit(next_release, {"words": "New"})
    terminal("lessons", "--update")
    assert list(sources(KNIGHT).values()) == ["New", "N = 1", "N + 1", ANSWER, "f()"]


def test_reset_keeps_every_old_file_and_touches_no_other(terminal):
    make_folder(Path("chess-lessons"), HALF)
    before = files()
    assert "backups" in terminal("lessons", "--reset", "03")[1]
    assert sources(KNIGHT) == sources(NOTEBOOKS / KNIGHT.name)
    KNIGHT.write_text("damaged")
    status, _, err = terminal("lessons", "--reset", "33")
    assert status == 1 and "choose 00, 00a" in err
    assert terminal("lessons", "--reset", "3")[0] == 0
    assert sorted(files("chess-lessons/backups").values()) == [b"damaged", before.pop(KNIGHT)]
    assert before.items() <= files().items() and len(files()) == len(before) + 3


def test_a_damaged_or_open_notebook_is_left_and_the_rest_updated(terminal, monkeypatch):
    folder = make_folder(Path("chess-lessons"), HALF)
    for file in SOLVED:
        save(folder / file, cells_of(folder / file), {"chesskit": {}})
    (folder / "01_king.ipynb").write_text("{")
    monkeypatch.setattr(jupyter, "open_notebooks", lambda: {KNIGHT.resolve()})
    before = files()
    status, out, err = terminal("lessons", "--update")
    assert status == 1 and "Updated 04_pawn" in out
    assert "use --reset 01" in err and "03_knight.ipynb is open" in err
    assert terminal("lessons", "--reset", "03")[0] == 1
    assert all(files()[path] == before[path] for path in (KNIGHT, folder / "01_king.ipynb"))


@pytest.mark.parametrize("option", [["--update"], ["--reset", "03"]], ids=str)
@pytest.mark.parametrize("writes", [0, 1])
def test_being_stopped_half_way_loses_nothing(terminal, next_release, monkeypatch, option, writes):
    terminal("lessons")
    edit(KNIGHT, {"exercise-f": ANSWER})
    edit(next_release, {"words": "New"})
    old, write, allowed = KNIGHT.read_bytes(), Path.write_bytes, iter([True] * writes + [False])

    def die_in_mid_write(path, content):
        if not next(allowed):
            write(path, content[:20])
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", die_in_mid_write)
        patch.setattr(Path, "unlink", lambda *_, **__: None)  # a killed process tidies nothing
        assert terminal("lessons", *option)[0] == 130 and KNIGHT.read_bytes() == old
    assert terminal("lessons", *option)[0] == 0 and sources(KNIGHT)["words"] == "New"
    assert list(files("chess-lessons/backups").values()) == [old]


def test_only_what_we_wrote_is_signed(terminal, next_release):
    foreign = save(Path("chess-lessons/01_king.ipynb"), [cell("1", outputs=[SCRIPT])])
    terminal("lessons")
    assert is_trusted(KNIGHT) and not is_trusted(foreign)
    edit(KNIGHT, after={"words": [cell("1", outputs=[SCRIPT]) | {"metadata": {"trusted": True}}]})
    edit(next_release, {"words": "New"})
    terminal("lessons", "--update")
    assert sources(KNIGHT)["words"] == "New" and not is_trusted(KNIGHT)
    jupyter.sign(KNIGHT.read_bytes())  # as when the learner has run those cells
    edit(next_release, {"words": "Newer"})
    terminal("lessons", "--update")
    assert sources(KNIGHT)["words"] == "Newer" and is_trusted(KNIGHT)
