"""Download my work, and Bring my work back."""

import io
import json
import re
import shutil
import zipfile

import nbformat
import pytest

import chesskit as ck
from chesskit.cli.main import main
from chesskit.teaching.grading.hand_ins import members_of, read_class
from chesskit.teaching.workspace.folder import course_at
from chesskit.teaching.workspace.work_zip import bring_back, pack
from chesskit.wording import InputError

COURSE, LESSON = course_at(), "02_sliders.ipynb"


@pytest.fixture
def folders(tmp_path):
    for name in "ab":
        main(["lessons", str(tmp_path / name)])
    return tmp_path / "a", tmp_path / "b"


def answer(folder, text):
    path = folder / LESSON
    path.write_text(path.read_text("utf-8").replace("# YOUR CODE HERE", text, 1), "utf-8")


def write(folder, id, source, lesson=LESSON, **more):
    """Change a cell, or add one at the end."""
    notebook = json.loads((folder / lesson).read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    blank = {"id": id, "cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells[id] = cells.get(id, blank) | {"source": source} | more
    (folder / lesson).write_text(json.dumps(notebook | {"cells": list(cells.values())}))


def solve(folder, name, body, lesson=LESSON, **more):
    write(
        folder,
        f"exercise-{name}",
        f"def {name}(a, b):\n    {body}\n\n\nck.check({name})",
        lesson,
        **more,
    )


def carry(source, target):
    return list(bring_back(COURSE, target, pack(COURSE, source)))


def sources(folder):
    return ["".join(cell["source"]) for cell in json.loads((folder / LESSON).read_bytes())["cells"]]


def answers(folder):
    return re.findall(r"return (\w+_\d)", "\n".join(sources(folder)))


def test_work_moves_to_another_folder_once(folders):
    here, there = folders
    with pytest.raises(InputError, match="no work yet"):
        pack(COURSE, here)
    answer(here, "return 1")
    (here / "data/pieces.txt").write_text("King, black, a, 1")
    (here / "game.py").write_text("pass")
    content = pack(COURSE, here)
    assert "my-chesskit-work/01_king.ipynb" not in zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert carry(here, there) == [f"{LESSON} got 1 cell.", "Brought back 3 files."]
    assert sources(there) == sources(here)
    for name in ("data/pieces.txt", "game.py"):
        assert (there / name).read_bytes() == (here / name).read_bytes()
    assert carry(here, there) == carry(there, here) == ["Nothing else in that zip is new."]


def test_there_and_back_again_gives_one_lesson_with_all_the_work(folders):
    a, b = folders
    solve(a, "gap", "return gap_1")
    write(b, "added-on-b", "ck.progress()")
    first_zip = pack(COURSE, a)
    carry(a, b)
    solve(b, "rook", "return rook_1")
    solve(b, "gap", "return gap_2")
    write(a, "added-on-a", "ck.progress()")
    assert carry(b, a) == [f"{LESSON} got 2 cells.", "Brought back 1 file."]
    assert answers(a) == ["gap_2", "rook_1"] and sources(a) == sources(b)
    list(bring_back(COURSE, a, first_zip))
    assert answers(a) == ["gap_2", "rook_1"] and not [*a.glob("*(*"), *b.glob("*(*")]
    assert (a / "backups").is_dir() and b"backups" not in pack(COURSE, a)


def test_a_cell_that_both_changed_is_kept_twice_with_the_one_that_passed_last(folders):
    a, b = folders
    shown = {"text/plain": "gap: correct!", "text/html": "<script>alert(1)</script>"}
    passed = [{"output_type": "display_data", "data": shown, "metadata": {}}]
    solve(a, "gap", "return gap_1", outputs=passed)
    solve(b, "gap", "return gap_2")
    assert "Two versions" in carry(a, b)[0]
    assert answers(b) == ["gap_2", "gap_1"] and "".join(sources(b)).count("Two versions") == 1
    carry(b, a)
    assert answers(a) == ["gap_2", "gap_1"] and sources(a) == sources(b)
    assert carry(a, b) == ["Nothing else in that zip is new."]
    assert "alert" not in (b / LESSON).read_text("utf-8")
    nbformat.validate(nbformat.read(b / LESSON, 4))


@pytest.mark.parametrize("own", [[], ["gap_3"]])
def test_two_versions_reach_a_third_computer_under_their_note(folders, tmp_path, own):
    (a, b), c = folders, tmp_path / "c"
    main(["lessons", str(c)])
    for folder, name in zip((a, b, c), ["gap_1", "gap_2", *own], strict=False):
        solve(folder, "gap", f"return {name}")
    carry(a, b)
    carry(b, c)
    found = re.findall(r"Two versions|gap_\d", "".join(sources(c)))
    assert found == ["Two versions", "gap_1", "gap_2", *own]


def test_a_second_copy_that_an_earlier_release_made_loses_nothing(folders):
    a, b = folders
    second = "02_sliders (1).ipynb"
    shutil.copy(a / LESSON, a / second)
    solve(a, "rook", "return rook_1")
    solve(a, "gap", "return abs(a - b)", second)
    assert "02_sliders%20%281%29.ipynb#cell-id=task-gap" in ck.progress(a)._repr_html_()
    carry(a, b)
    assert answers(b) == ["rook_1"] and "return abs(a - b)" in "".join(sources(b))
    assert (a / second).exists() and not (b / second).exists()


def test_other_files_that_differ_and_a_damaged_lesson_are_both_kept(folders):
    a, b = folders
    solve(a, "gap", "return gap_1")
    (b / LESSON).write_text("{")
    for folder in folders:
        (folder / "game.py").write_text(folder.name)
    carry(a, b)
    assert carry(a, b) == ["Nothing else in that zip is new."]
    assert [(b / name).read_text() for name in (LESSON, "game.py", "game (1).py")] == [*"{ba"]
    assert "gap_1" in (b / "02_sliders (1).ipynb").read_text("utf-8")


@pytest.mark.parametrize(
    "top", ["", "chess/", "my-chesskit-work 2/my-chesskit-work/", "a/b/", None]
)
def test_a_download_that_was_zipped_again_is_read(folders, top):
    a, b = folders
    solve(a, "gap", "return gap_1")
    content, again = pack(COURSE, a), io.BytesIO()
    with zipfile.ZipFile(again, "w") as new, zipfile.ZipFile(io.BytesIO(content)) as old:
        new.writestr("__MACOSX/._junk", "")
        if top is None:
            new.writestr("my-chesskit-work.zip", content)
        for name in old.namelist() if top is not None else ():
            new.writestr(top + name.partition("/")[2], old.read(name))
    assert list(bring_back(COURSE, b, again.getvalue()))[-1] == "Brought back 1 file."
    assert answers(b) == ["gap_1"]


def test_another_file_is_refused(folders):
    with pytest.raises(InputError, match=r"choose my-chesskit-work\.zip"):
        list(bring_back(COURSE, folders[0], b"PK"))


@pytest.mark.parametrize("names", [["ann"], ["my-chesskit-work", "my-chesskit-work (1)"]])
def test_each_download_is_one_student(folders, tmp_path, names):
    answer(folders[0], "return 1")
    (folders[0] / "02_sliders (1).ipynb").write_text("{}")
    (tmp_path / "class").mkdir()
    for name in names:
        (tmp_path / f"class/{name}.zip").write_bytes(pack(COURSE, folders[0]))
    for source, wanted in [("class", names), (f"class/{names[0]}.zip", ["my-chesskit-work"])]:
        reading = read_class(members_of(tmp_path / source, tmp_path / "out"), lambda text: set())
        assert [each.student for each in reading.submissions] == wanted
