"""A beginner's commonest mishaps, in the kernel that lessons run in."""

import os

import pytest
from jupyter_client.manager import KernelManager

from chesskit.teaching.workspace.folder import BUILT_IN
from chesskit.teaching.workspace.kernel import OwnPython
from tests.support.notebooks import cell, edit, sources

pytestmark = pytest.mark.slow
SLIDERS, PROJECT = "02_sliders.ipynb", "05_piece_file.ipynb"
MOVE = "x1, y1, x2, y2"
QUEEN = f"def queen({MOVE}):\n    return rook({MOVE}) or bishop({MOVE})\n\n\nck.check(queen)"
IMPORT = "import chesskit as ck"


@pytest.fixture
def start(tmp_path, terminal):
    """Starts a kernel among the lessons. Gives a function that runs a cell and gives its text."""
    terminal("lessons", str(tmp_path))
    running = []

    def start_kernel(notebook="", **options):
        manager = KernelManager(**(options or {"kernel_spec_manager": OwnPython()}))
        told = {"JPY_SESSION_NAME": str(tmp_path / notebook)} if notebook else {}
        manager.start_kernel(cwd=str(tmp_path), env=os.environ | told)
        running.append((manager, client := manager.blocking_client()))
        client.start_channels()
        client.wait_for_ready(60)

        def run(source):
            shown = []

            def show(message):
                content = message["content"]
                if message["msg_type"] == "clear_output":
                    shown.clear()
                shown.extend([content.get("text", ""), *content.get("traceback", ())])
                shown.append(content.get("data", {}).get("text/plain", ""))

            # A kernel would otherwise drop a cell that comes right after an error.
            client.execute_interactive(source, output_hook=show, timeout=60, stop_on_error=False)
            return "".join(shown)

        return run

    yield start_kernel
    for manager, client in running:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_a_flood_is_stopped_and_the_kernel_goes_on(start):
    run = start(SLIDERS)
    for line in [
        "print(n)",
        "print(n, end='')",
        "print('x' * 100_000)",
        "print(n, file=__import__('sys').stderr)",
        "display(n)",
        "try: print(n)\n    except Exception: pass",
    ]:
        shown = run(f"n = 1\nwhile n < 10:\n    {line}")
        assert "more than 5,000 lines" in shown and len(shown) < 2000
        assert f"line 3: {line.splitlines()[0]}" in shown
    assert run("for n in range(4096): print(n, n)").endswith("4095 4095\n")
    redrawn = "from IPython.display import clear_output\nfor n in range(60):\n"
    assert run(f"{redrawn}    clear_output()\n    print('\\n' * 100, n)").endswith(" 59\n")
    assert run("%%capture kept\nfor n in range(6000): print(n)") == ""


def test_a_lesson_in_any_other_kernel_is_looked_after_once_it_imports_chesskit(start):
    flood = "for n in range(6000): print(n)"
    for notebook, is_stopped in [(SLIDERS, True), ("results.ipynb", False)]:
        run = start(notebook, kernel_name="python3")
        run(IMPORT)
        assert ("was stopped" in run(flood)) is is_stopped


@pytest.mark.parametrize("notebook", [SLIDERS, ""], ids=["lab", "site"])
def test_the_next_day_each_cell_that_has_not_run_is_named(start, notebook):
    run = start(notebook)
    shown = run(QUEEN)
    assert "near the top" in shown and shown.endswith(IMPORT) and "Run All Cells" in shown
    run(IMPORT)
    shown = run(QUEEN)
    assert "could not be checked" in shown and "ck.mine" not in shown
    assert 'under "Exercise 2: the rook"' in shown and "Run All Cells" in shown
    assert "SyntaxError" in run(f"def rook({MOVE}):\n    return x1 = x2\n\n\nck.check(rook)")
    assert "the cell that defines it stopped with an error" in run(QUEEN)
    assert "the cell that defines it stopped with an error" in run("rook(1, 1, 1, 2)")


def test_a_cell_that_fetches_is_named_and_not_taken_for_missing_quotes(start):
    run = start(PROJECT)
    run(IMPORT)
    shown = run(
        f"def can_reach(name, color, {MOVE}):\n    return king({MOVE})\nck.check(can_reach)"
    )
    assert 'begins: on_board = ck.mine("on_board")' in shown and "quotes" not in shown
    row = "def parse_row(line):\n    return Piece(*line.split(','))\nck.check(parse_row)"
    assert "begins: Piece = namedtuple" in run(row)


def test_the_learners_own_cells_count_and_a_slip_is_not_blamed_on_a_cell(start, tmp_path):
    own = [cell("def size(n):\n    return abs(n)", "own"), cell("x = 5", "example")]
    edit(tmp_path / SLIDERS, after={"import": own})
    run = start(SLIDERS)
    run(IMPORT)
    gap = "def gap(a, b):\n    return {}\n\n\nck.check(gap)".format
    assert "begins: def size(n):" in run(gap("size(a - b)"))
    assert "begins: x = 5" in run("x + 1")
    for slip in ["abs(a - x)", "rook(a, b, a, b)", "abs(a - c)"]:
        assert "Run All" not in run(gap(slip))


def test_a_renamed_answer_is_not_judged_by_its_older_version(start):
    run = start(SLIDERS)
    run(IMPORT)
    renamed = "def gapp(a, b):\n    return a - b\n\n\nck.check(gap)"
    assert "This cell defines gapp" in run(renamed)
    assert "correct!" in run(
        sources(BUILT_IN / "solutions" / SLIDERS)["exercise-gap"] + "\nck.check(gap)"
    )
    assert "This cell defines gapp" in run(renamed)
    run("def gap(a, b):\n    return size(a - b)")
    assert "correct!" in run("def size(n):\n    return abs(n)\nck.check(gap)")


def test_a_call_below_the_check_does_not_hide_its_report(start):
    run = start(SLIDERS)
    shown = run(f"{IMPORT}\ndef gap(a, b):\n    return abs(a - b)\nck.check(gap)\ngap(2, 9)")
    assert shown.count("gap: correct!") == 1 and shown.endswith("7")
