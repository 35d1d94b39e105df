"""Install chesskit in a new environment outside the checkout, and use it there.

python -m tools.check_install [WHAT]    WHAT is anything pip installs; default: a fresh wheel
"""

import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tools.browser import chromium, command, running_lab, wait_for_kernel

ROOT = Path(__file__).parent.parent
# Each command, what is typed into it, and what it must print.
COMMANDS = [
    ("lessons --solutions", "", "Copied 28 files"),
    ("validate chess-lessons/data/pieces.txt", "d4\n", "Queen at D, 1 can move to D, 4"),
    ("capture", "knight d4\npawn c6\ndone\n", "pawn at c6"),
    ("play", "white\n6 4 5 4\nn\n", "Black to move."),
    ("play --rules standard", "f3\ne5\ng4\nQh4\n", "Checkmate: Black wins."),
    ("worksheet --seed 1", "", "worksheet-1-key.txt"),
]


def output_of(*words: str | Path, folder: Path, typed: str = "") -> str:
    done = subprocess.run(words, cwd=folder, input=typed, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def build_wheel(folder: Path) -> Path:
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, folder=folder)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        strays = [
            n for n in archive.namelist() if "checkpoint" in n or not n.startswith("chesskit")
        ]
    if strays:
        sys.exit(f"The wheel holds files that don't belong in it: {strays}")
    return wheel


def main() -> None:
    with TemporaryDirectory() as name:
        home = Path(name)
        programs = home / "env/bin"
        venv.create(home / "env", with_pip=True)
        output_of(
            programs / "pip", "install", *sys.argv[1:] or [str(build_wheel(home))], folder=home
        )
        for words, typed, wanted in COMMANDS:
            printed = output_of(programs / "chesskit", *words.split(), folder=home, typed=typed)
            if wanted not in printed:
                sys.exit(f"chesskit {words} should print {wanted!r}, but printed:\n{printed}")
        solution = "import chesskit; assert 'def rook' in chesskit.solution('rook')"
        output_of(programs / "python", "-c", solution, folder=home)
        with running_lab(home, [str(programs / "chesskit"), "lab"]) as lab, chromium() as browser:
            page = browser.new_page(viewport={"width": 1300, "height": 3500})
            page.goto(f"{lab.url}/?token={lab.token}")
            wait_for_kernel(page)
            command(page, "notebook:run-all-cells")
            expect(page.locator(".chesskit-table tbody tr")).to_have_count(7, timeout=30_000)
            page.get_by_label("Target").first.select_option("e3")
            expect(page.locator(".chesskit-headline").first).to_contain_text("can NOT move to E, 3")
    print("The installed package runs every command and opens a working first lesson.")


if __name__ == "__main__":
    main()
