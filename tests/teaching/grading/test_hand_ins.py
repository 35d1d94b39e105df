import io
import json
import zipfile

import pytest

from chesskit.teaching.grading import archive
from chesskit.teaching.grading.hand_ins import members_of, read_class
from chesskit.teaching.grading.roster import read_roster
from chesskit.teaching.grading.rubric import Row, Rubric
from chesskit.teaching.isolation.copying import Room
from chesskit.wording import InputError
from tests.support.notebooks import cell


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    """Each student's unpacked files, and their flags."""

    def run(files, as_zip=True, roster=None):
        source = tmp_path / "class"
        if as_zip:
            source.write_bytes(zipped(files))
        else:
            zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(source)
        found = {}
        if roster:
            (tmp_path / "roster.csv").write_text(roster)
        members, answers = (
            members_of(source, tmp_path / "out"),
            Rubric("", [Row("gap")], []).answered_in,
        )
        reading = read_class(members, answers, roster and read_roster(tmp_path / "roster.csv"))
        for number, each in enumerate(reading.submissions):
            folder = tmp_path / "work" / str(number)
            paths, flags = archive.unpack(each.files, folder)
            texts = {path.relative_to(folder).as_posix(): path.read_text() for path in paths}
            found[each.student] = (texts, each.flags + flags)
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


GAP = "def gap(a, b): pass"
CANVAS = ["ann_1_11_02_sliders.ipynb", "bob_2_12_02_sliders.ipynb"]


@pytest.mark.parametrize(
    ("names", "students"),
    [
        (["w/02_sliders_ann.ipynb", "w/02_sliders_bob.ipynb"], "02_sliders_ann 02_sliders_bob"),
        (["a/b/ann.py", "a/b/bob/x.py", "a/README.md", "a/b/chesskit.toml"], "ann bob"),
        ([*(f"subs/{name}" for name in CANVAS), "roster.csv"], "ann bob"),
        ([f"A/{CANVAS[0]}", f"B/{CANVAS[1]}", "B/late.ipynb"], "ann bob late"),
        (
            ["anon_aB3xY_8_a.py", "anon_aB3xY_9_b.py", "LATE_anon_Qq7Lm_7_a.py"],
            "anon_aB3xY anon_Qq7Lm",
        ),
        (["lab_1_2023_ann.py", "lab_2_2023_bob.py"], "lab_1_2023_ann lab_2_2023_bob"),
        (["ann/lab_2_3_final.py", "bob/lab_2_3_final.py"], "ann bob"),
        (["ann/02_a.ipynb", "ann/solutions/02_a.ipynb", "ann/03_b.txt"], "ann"),
    ],
)
def test_a_certain_layout_is_read(read, names, students):
    assert list(read(dict.fromkeys(names, GAP))) == students.split()


@pytest.mark.parametrize("inner", [CANVAS, ["ann.py", "bob.py"]])
def test_a_zip_of_the_export_is_opened(read, inner):
    found = read({"export.zip": zipped(dict.fromkeys(inner, GAP)), "roster.csv": ""})
    assert list(found) == ["ann", "bob"]


@pytest.mark.parametrize(
    "names",
    [
        ["A/ann.py", "A/bob.py", "B/cy.py"],
        ["A/ann/02_a.ipynb", "A/bob/02_a.ipynb", "B/cy/02_a.ipynb"],
        ["lab_2_20231001_ann.py", "lab_2_20231002_bob.py", "lab_2_20231002_cy.py"],
    ],
)
def test_a_doubtful_layout_is_refused_until_a_roster_settles_it(read, names):
    files = dict.fromkeys(names, GAP)
    with pytest.raises(InputError, match=r"(?s)can't tell whose.*ann.*bob.*--roster"):
        read(files)
    assert list(read(files, roster="Ann\nBob\nCy")) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("as_zip", [True, False])
def test_sections_of_zips_and_a_late_folder_are_sorted_out_by_the_roster(read, as_zip):
    work = zipped({"02_a.py": GAP})
    files = {"A.zip": zipped({"ann.zip": work, "bob.zip": work}), "late/": "", "late/cy/a.py": GAP}
    found = read(files, as_zip, "Ann\nBob\nCy")
    assert found == {
        "Ann": ({"02_a.py": GAP}, []),
        "Bob": ({"02_a.py": GAP}, []),
        "Cy": ({"a.py": GAP}, []),
    }


def test_a_match_that_is_not_exact_is_flagged(read):
    found = read(
        {"Wei Li-Chen.py": "", "al.py": "", "Al Roe/a.py": ""},
        roster="Name,Login\nWei Li,w\nAl Roe,al",
    )
    assert found["Wei Li-Chen"][1] == ["taken for Wei Li"]
    assert found["al"][1] == ["one of several hand-ins that fit Al Roe"]


def test_one_student_with_rival_files_is_flagged(read):
    found = read(dict.fromkeys(["ann/a.py", "ann/b.py", "bob.py", "cy.py"], GAP))
    assert found["ann"][1] == ["a.py and b.py answer the same, and only one counts"]


NOTEBOOK = json.dumps({"cells": [cell(GAP)]})
SAVED = f"# Made from a notebook. Run it in a terminal: python3 game.py\n{GAP}"


@pytest.mark.parametrize(
    ("own", "is_flagged"),
    [
        ({"02_a.ipynb": NOTEBOOK, "game.py": SAVED, "game_old1.py": SAVED}, False),
        ({f"my-chesskit-work/{name}": NOTEBOOK for name in ("02_a.ipynb", "try.ipynb")}, False),
        ({"02_a.ipynb": NOTEBOOK, "rules.py": GAP}, True),
    ],
)
@pytest.mark.parametrize("names", [["ann", "bob"], ["ann_1_51_work", "bob_2_52_work"]])
def test_what_each_student_hands_in_by_the_lessons_words_is_marked(read, names, own, is_flagged):
    found = read({f"{name}.zip": zipped(own) for name in names})
    assert {name: bool(flags) for name, (_, flags) in found.items()} == dict.fromkeys(
        ["ann", "bob"], is_flagged
    )


def test_nobody_disappears(read):
    found = read({"empty/": "", "typed_5_text.html": "", "broken.zip": "PK", "essay.rar": ""})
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
    monkeypatch.setattr(archive, "Room", lambda: Room(1))
    found = read({"ann.zip": zipped({"big.txt": "0" * 2**21, "a.py": "a"}), "bo.py": "b"})
    assert found["ann"] == ({"a.py": "a"}, ["over the limit of 1 MB, so files were left out"])
    assert found["bo"] == ({"bo.py": "b"}, [])
