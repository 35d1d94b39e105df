"""A real kernel, progress, check and grade agree on generated notebooks."""

import json
import re
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient

import chesskit as ck
from tests.support.grading import rows_of
from tests.support.notebooks import cell, save

pytestmark = pytest.mark.slow
NOTEBOOKS = 30
# Each way ends with ZERO set to {n}. {k} makes a file's name new, as one kernel runs them all.
WAYS = [
    ["ZERO = {n}"],
    ["%%writefile helpers{k}.py\nZERO = {n}", '%run "helpers{k}.py"'],
    [
        "%%writefile module{k}.py\nZERO = {n}",
        "import importlib\nimportlib.invalidate_caches()",
        "from module{k} import *",
    ],
    ["%%writefile own{k}.py\nZERO = {n} * len(open(__file__).read())", "run own{k}.py"],
    ["!echo one \\\n    two\nZERO = {n}"],
    ["lines = !echo one\nZERO = {n}"],
    ["import pickle\nclass Box:\n    n = {n}\nZERO = pickle.loads(pickle.dumps(Box())).n"],
    ["%%time\nZERO = {n}"],
    ["%%capture\nprint(1)\nZERO = {n}"],
    ["%time ZERO = {n}"],
    ["%env NUMBER={n}\nimport os\nZERO = int(os.environ['NUMBER'])"],
    ["import asyncio\nZERO = await asyncio.sleep(0, {n})"],
    [
        "%mkdir sub{k}\nimport os\nos.makedirs('sub{k}', exist_ok=True)",
        "cd sub{k}",
        "%%writefile n\n{n}",
        "%cd ..\nZERO = int(open('sub{k}/n').read())",
    ],
    ["from IPython import get_ipython\nget_ipython().run_line_magic('time', 'ZERO = {n}')"],
    ["   ZERO = {n}"],
    [">>> ZERO = {n}"],
    ["ZERO = {n}\n1 / 0\nZERO = 1"],
    ["ZERO = {n}\nraise SystemExit\nprint('not reached')"],
]
NOISE = [
    "%matplotlib inline",
    "len?",
    "%load_ext autoreload",
    "%no_such_magic",
    "print(undefined)",
    "def broken(:",
    "import logging, sys\nlogging.basicConfig(level=logging.DEBUG, force=True)",
    "import logging, sys\nlogging.basicConfig(stream=sys.stdout, level=logging.INFO, force=True)",
    "ck.draw([]).savefig('board.png')",
]
ASIDES = [
    "pass",
    "import logging; logging.warning('here')",
    "from IPython.display import clear_output; clear_output()",
    "import warnings; warnings.warn('here')",
    "open('log.txt', 'a').write('here')",
]
ANSWER = """def show_board(board, color):
    {aside}
    print("  0 1 2 3 4 5 6 7")
    for number in range(ZERO, 8):
        print(number, " ".join(board[number]))
    print(f"It is {{color}}'s turn.")"""
CHECK = 'ck.check("show_board", show_board)'


def generated(number):
    chance = Random(number)
    way = WAYS[number % len(WAYS)]
    n = 0 if number < len(WAYS) else chance.choice([0, 1])
    cells = [text.format(n=n, k=number) for text in way]
    answers = [ANSWER.format(aside=chance.choice(ASIDES))]
    if number >= len(WAYS):
        other = "def show_board(board, color):\n    print(board)"
        answers.insert(chance.choice([0, 0, 1]), other)
    cells = chance.choice([cells + answers, answers + cells])
    for noise in chance.sample(NOISE, 2):
        cells.insert(chance.randrange(len(cells) + 1), noise)
    return ["import chesskit as ck", *cells, CHECK]


def verdicts_of_a_kernel(notebooks, folder):
    """And what ck.progress() says in that same kernel, which has a shell of its own."""
    sources = [source for cells in notebooks for source in ["%reset -f", *cells]]
    sources += [f"print(ck.progress('../class/s{n:02}'))" for n in range(len(notebooks))]
    folder.mkdir()
    made = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    place = {"metadata": {"path": str(folder)}}
    ran = NotebookClient(made, timeout=120, allow_errors=True, resources=place).execute().cells
    checks = ["correct!" in str(each.outputs) for each in ran if each.source == CHECK]
    return checks, ["Solved 1 of" in str(each.outputs) for each in ran[-len(notebooks) :]]


def test_one_verdict_everywhere(tmp_path, terminal):
    notebooks = list(map(generated, range(NOTEBOOKS)))
    paths = [
        save(tmp_path / f"class/s{number:02}/07a_parts.ipynb", list(map(cell, cells)))
        for number, cells in enumerate(notebooks)
    ]
    in_a_kernel, in_its_progress = verdicts_of_a_kernel(notebooks, tmp_path / "kernel")
    assert all(in_a_kernel[: len(WAYS)]) and not all(in_a_kernel)
    assert in_its_progress == in_a_kernel
    terminal("grade", tmp_path / "class", "--exercises", "show_board", "--out", tmp_path / "out")
    assert [row["points"] == "1" for row in rows_of(tmp_path / "out/grades.csv")] == in_a_kernel
    for path, passes in zip(paths, in_a_kernel, strict=True):
        for cache in path.parent.glob("__pycache__/*"):
            cache.unlink()
        assert bool(re.search("Solved 1 of", terminal("progress", path.parent)[1])) == passes
        record = json.loads(terminal("check", "show_board", path, "--json")[1])
        assert (record["status"] == "passed") == passes


def test_a_script_knows_its_file_and_a_notebook_can_run_another(tmp_path, terminal):
    (tmp_path / "zero.txt").write_text("0")
    start = "import pathlib\nZERO = int(pathlib.Path(__file__).with_name('zero.txt').read_text())"
    gap = "def gap(a, b):\n    return abs(a - b) + ZERO"
    (tmp_path / "a.py").write_text(f"{start}\n{gap}")
    save(tmp_path / "parts.ipynb", [cell("ZERO = 0")])
    save(tmp_path / "02_sliders.ipynb", [cell("%run parts.ipynb"), cell(gap)])
    assert [terminal("check", "gap", tmp_path / f)[0] for f in ("a.py", "02_sliders.ipynb")] == [
        0,
        0,
    ]
    assert "Solved 1 of" in str(ck.progress(tmp_path))
