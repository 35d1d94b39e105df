"""The one unpacker and copier: its limits, and what it leaves out."""

import io
import tracemalloc
import zipfile
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chesskit.files import write_files
from chesskit.teaching.grading.archive import unpack
from chesskit.teaching.grading.hand_ins import members_of, read_class
from chesskit.teaching.isolation import plain
from chesskit.teaching.isolation.copying import read_zip
from chesskit.teaching.isolation.members import in_folder


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def nested(content, depth, width):
    for _ in range(depth):
        content = zipped({f"{number}.zip": content for number in range(width)})
    return content


BOMBS = {
    "wide": lambda: nested(zipped({"a.py": b" " * 2**20}), 4, 16),
    "deep": lambda: nested(zipped({"a.py": b""}), 300, 1),
    "many names": lambda: nested(zipped({f"{n}": b"" for n in range(5000)}), 2, 8),
    "bzip2": lambda: zipped({"a.py": b" " * 2**27}, zipfile.ZIP_BZIP2),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", BOMBS)
def test_a_small_hand_in_takes_little_memory_and_disk(kind, tmp_path):
    write_files(tmp_path / "in", {Path("ann.zip"): BOMBS[kind](), Path("bob.py"): b""})
    tracemalloc.start()
    try:
        ann, _ = read_class(members_of(tmp_path / "in"), lambda text: set()).submissions
        files, flags = unpack(ann.files, tmp_path / "ann")
        assert tracemalloc.get_traced_memory()[1] < 128 * 2**20
    finally:
        tracemalloc.stop()
    assert flags and sum(file.stat().st_size for file in files) <= 50 * 2**20


@pytest.mark.slow
def test_too_large_a_handout_is_refused(tmp_path, terminal):
    files = {"course.toml": 'built = "1"'} | {f"data/{n}": bytes(2**26) for n in range(4)}
    (tmp_path / "handout.zip").write_bytes(zipped(files))
    status, _, err = terminal("lessons", tmp_path / "mine", "--course", tmp_path / "handout.zip")
    assert status == 1 and "over the limit" in err and not (tmp_path / "mine").exists()


def test_a_handout_with_no_lesson_is_refused(tmp_path, terminal):
    write_files(tmp_path / "handout", {Path("course.toml"): b'built = "1"'})
    status, _, err = terminal("lessons", tmp_path / "mine", "--course", tmp_path / "handout")
    assert status == 1 and "holds no lesson" in err


def test_a_folder_and_a_zip_leave_out_the_same(tmp_path):
    kept = ["a.py", "data/lib/a.txt", "inside/work.py"]
    left_out = """
        .git/a __MACOSX/a.py __pycache__/a.pyc node_modules/a/b.js env/pyvenv.cfg env/bin/gap.py
        tools/conda-meta/a tools/lib/gap.py inside/pyvenv.cfg inside/Scripts/gap.py
        bare/lib/site-packages/gap.py data/Thumbs.db""".split()  # noqa: SIM905
    write_files(tmp_path / "in", {Path(name): b"" for name in kept + left_out})
    (tmp_path / "in.zip").write_bytes(zipped(dict.fromkeys(kept + left_out, b"")))
    for members in (in_folder(tmp_path / "in"), read_zip(tmp_path / "in.zip")):
        assert sorted("/".join(each.parts) for each in members if each.open) == kept


@pytest.mark.parametrize(
    "text", ["a = " + "[" * 5000 + "]" * 5000, "[points]\n" + "a." * 2000 + "a = 1"]
)
def test_deeply_nested_toml_gets_a_message(text, tmp_path, terminal):
    (tmp_path / "deep.toml").write_text(text)
    words = "grade", tmp_path, "--rubric", tmp_path / "deep.toml", "--out", tmp_path / "out"
    status, _, err = terminal(*words)
    assert status == 1 and "nested too deeply" in err


KEYS = (
    st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.floats(allow_nan=False)
)
VALUES = st.recursive(
    KEYS | st.sampled_from([10**400, Fraction(1, 3), Decimal("0.1"), 2j, ..., range(3), Path("a")]),
    lambda inner: (
        st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(KEYS, inner) | st.sets(KEYS)
    ),
    max_leaves=10,
)


@given(VALUES)
def test_a_plain_value_arrives_as_it_was_sent(value):
    arrived = plain.loads(plain.dumps(value))
    assert arrived == value and type(arrived) is type(value)


@pytest.mark.parametrize("text", ["", "{}", '{"type": "eval", "value": "1"}', "[" * 10**5])
def test_anything_else_is_a_value_error(text):
    with pytest.raises(ValueError, match="no plain value"):
        plain.loads(text)
