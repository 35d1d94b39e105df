"""Download my work, and Bring my work back."""

import io
import zipfile

import pytest

from chesskit.cli.main import main
from chesskit.teaching.course.folder import course_at
from chesskit.teaching.course.work_zip import bring_back, pack
from chesskit.teaching.grading.hand_ins import members_of, read_class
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


def test_work_moves_to_another_folder_once(folders):
    here, there = folders
    with pytest.raises(InputError, match="no work yet"):
        pack(COURSE, here)
    answer(here, "return 1")
    (here / "data/pieces.txt").write_text("King, black, a, 1")
    (here / "game.py").write_text("pass")
    content = pack(COURSE, here)
    assert "my-chesskit-work/01_king.ipynb" not in zipfile.ZipFile(io.BytesIO(content)).namelist()
    assert list(bring_back(COURSE, there, content)) == ["Brought back 3 files."]
    for name in (LESSON, "data/pieces.txt", "game.py"):
        assert (there / name).read_bytes() == (here / name).read_bytes()
    assert list(bring_back(COURSE, there, content)) == ["Nothing else in that zip is new."]


def test_work_on_both_sides_is_kept(folders):
    here, there = folders
    answer(here, "return 1")
    answer(there, "return 2")
    list(bring_back(COURSE, there, pack(COURSE, here)))
    assert "return 2" in (there / LESSON).read_text("utf-8")
    assert "return 1" in (there / "02_sliders (1).ipynb").read_text("utf-8")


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
