import io
import zipfile

import pytest

from chesskit.teaching.grading import archive
from chesskit.teaching.grading.hand_ins import read_submissions


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    """Each student's unpacked files, and their flags."""

    def run(files, as_zip=True):
        source = tmp_path / "class"
        if as_zip:
            source.write_bytes(zipped(files))
        else:
            zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(source)
        found = {}
        for number, each in enumerate(read_submissions(source, tmp_path / "out")):
            folder = tmp_path / "work" / str(number)
            paths, flags = archive.unpack(each.files, folder)
            texts = {path.relative_to(folder).as_posix(): path.read_text() for path in paths}
            found[each.student] = (texts, ["late"] * each.late + flags)
        return found

    return run


EXPORTS = {
    "canvas": {
        "doejane_LATE_10_501_02_sliders-2.ipynb": ("doejane", "02_sliders.ipynb"),
        "roeal_11_502_my_rules (1).py": ("roeal (11)", "my_rules.py"),
        "roeal_12_503_rules.py": ("roeal (12)", "rules.py"),
        "quiz_13_question_7_504_a.py": ("quiz", "a.py"),
    },
    "moodle": {
        "José Roe_7_assignsubmission_file_/02_sliders.ipynb": ("José Roe", "02_sliders.ipynb"),
        "Al B_8_assignsubmission_file/src/a.py": ("Al B", "src/a.py"),
        "Cy_9_assignsubmission_file_a_1.py": ("Cy", "a_1.py"),
    },
    "plain": {
        "ann/02_sliders.ipynb": ("ann", "02_sliders.ipynb"),
        "j.doe (1).py": ("j.doe", "j.doe.py"),
        "student-1.py": ("student-1", "student.py"),
        "student-2.py": ("student-2", "student.py"),
        "02_sliders.ipynb": ("02_sliders", "02_sliders.ipynb"),
        "02_sliders (1).ipynb": ("02_sliders (1)", "02_sliders.ipynb"),
    },
    "one student": {"ann/02_sliders.ipynb": ("ann", "02_sliders.ipynb")},
}


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("export", EXPORTS)
def test_exports(read, export, as_zip):
    litter = {"__MACOSX/._x.py": "", ".DS_Store": "", "ann/.ipynb_checkpoints/a.ipynb": ""}
    files = {name: name.encode("ascii", "ignore").decode() for name in EXPORTS[export]}
    found = read(files | (litter if as_zip else {}), as_zip)
    wanted = {who: {file: files[name]} for name, (who, file) in EXPORTS[export].items()}
    assert {who: texts for who, (texts, _) in found.items()} == wanted
    assert [who for who, (_, flags) in found.items() if flags] == ["doejane"] * (export == "canvas")


@pytest.mark.parametrize("export", ["canvas", "moodle"])
def test_a_folder_around_the_class_is_no_student(read, export):
    found = read({f"week 2/{name}": "" for name in EXPORTS[export]})
    assert set(found) == {who for who, _ in EXPORTS[export].values()}


def test_the_newest_version_comes_first_and_gets_the_name(read):
    [(texts, flags)] = read({"a.py": "old", "a-10.py": "new", "a-2.py": "middle"}).values()
    assert list(texts.values()) == ["new", "middle", "old"] and texts["a.py"] == "new"
    assert "two versions, a-10.py and the older a.py" in flags


def test_java_files_are_named_after_their_class(read):
    new, old = "public final class Chess { int b; }", "public class Chess { int a; }"
    found = read({"al_1_20_Chess-1.java": new, "al_1_10_Main.java": old, "al_1_21_P-1.java": "p"})
    assert found["al"][0] == {"Chess.java": new, "P.java": "p"}


def test_the_solutions_in_a_lessons_folder_are_not_the_students(read):
    names = ["a/02_b.ipynb", "a/solutions/02_b.ipynb", "a/backups/02_b-1.ipynb", "c/solutions/d.py"]
    found = read(dict.fromkeys(names, ""))
    assert found == {"a": ({"02_b.ipynb": ""}, []), "c": ({"solutions/d.py": ""}, [])}


def test_nobody_disappears(read):
    found = read({"empty/": "", "typed_5_text.html": "", "broken.zip": "PK", "essay.pdf": ""})
    assert list(found) == ["broken", "empty", "essay", "typed"]
    assert found["broken"][1] == ["broken.zip could not be unpacked"]


def test_zip_members_stay_in_the_work_folder(read, tmp_path):
    inner = zipped({"../../../b.py": "b", "C:\\c.py": "c", "/d.py": "d"})
    found = read({"ann/../../../a.py": "a", "bo.zip": inner})
    assert found == {
        "ann": ({"a.py": "a"}, []),
        "bo": ({"b.py": "b", "C_/c.py": "c", "d.py": "d"}, []),
    }
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class", "work"]


def test_too_large_a_file_costs_only_itself(read, monkeypatch):
    monkeypatch.setattr(archive, "MOST_MB", 1)
    found = read({"ann.zip": zipped({"big.txt": "0" * 2**21, "a.py": "a"}), "bo.py": "b"})
    assert found["ann"] == ({"a.py": "a"}, ["over the limit of 1 MB, so files were left out"])
    assert found["bo"] == ({"bo.py": "b"}, [])
