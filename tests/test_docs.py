"""The examples in the README and the docs, and that the docs leave no name out."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

import chesskit as ck

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]}


def text_of(name):
    return PAGES[name].read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "notebooks/data", tmp_path / "notebooks/data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", [name for name in sorted(PAGES) if ">>>" in text_of(name)])
def test_python_examples(name):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    results = doctest.testfile(str(PAGES[name]), module_relative=False, optionflags=flags)
    assert results.attempted and not results.failed


def test_terminal_examples(terminal):
    examples = re.findall(r"^\$ chesskit (.*)\n([^$`]*)", text_of("commands.md"), re.MULTILINE)
    assert len(examples) >= 4
    for words, shown in examples:
        status, out, _ = terminal(*shlex.split(words))
        assert status == 0 and doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("api.md", ck.__all__),
        ("rules.md", [*ck.Reason.__members__, *ck.Outcome.__members__]),
    ],
)
def test_no_name_is_left_out(page, names):
    assert [name for name in names if not re.search(rf"[`.]{name}\b", text_of(page))] == []


def test_links_lead_somewhere():
    for name, path in PAGES.items():
        for link in re.findall(r'(?:\]\(|src=")([\w/.]+\.(?:md|png))', text_of(name)):
            assert (path.parent / link).exists()
