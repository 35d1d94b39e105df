"""Install chesskit in new environments outside the checkout, and use it there.

python -m tools.check_install           a fresh wheel with pip, and then a git URL with uvx
python -m tools.check_install WHAT...   with pip, anything that it installs
"""

import csv
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tools.browser import chromium, command, running_lab, wait_for_kernel

ROOT = Path(__file__).parent.parent
ROOK = "def rook(x1, y1, x2, y2):\n    return (x1 == x2) {} (y1 == y2)\n"
# Each command, what is typed into it, and what it must print.
COMMANDS = [
    ("--version", "", "chesskit 0."),
    ("lessons --solutions", "", "Copied "),
    ("progress chess-lessons", "", "king"),
    ("validate chess-lessons/data/pieces.txt", "d4\n", "Queen at D, 1 can move to D, 4"),
    ("capture", "knight d4\npawn c6\ndone\n", "pawn at c6"),
    ("play", "white\n6 4 5 4\nn\n", "Black to move."),
    ("play --rules standard", "f3\ne5\ng4\nQh4\n", "Checkmate: Black wins."),
    ("worksheet --seed 1", "", "worksheet-1-key.txt"),
    ("check validate java --json", "", '"status": "passed"'),
    ("grade class --exercises rook --out marks", "", "Marked 2 students"),
]
# Run in the kernel that `chesskit lab` gives.
IN_A_NOTEBOOK = f"""
import chesskit as ck
assert not ck.__file__.startswith({str(ROOT / "chesskit")!r}) and "def rook" in ck.solution("rook")
{ROOK.format("or")}
ck.check("rook", rook)
"""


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


def with_pip(home: Path) -> list[str]:
    """Install; gives the words that start chesskit."""
    venv.create(home / "env", with_pip=True)
    wanted = sys.argv[1:] or [str(build_wheel(home))]
    output_of(home / "env/bin/pip", "install", *wanted, folder=home)
    return [str(home / "env/bin/chesskit")]


def with_uvx(home: Path) -> list[str]:
    """The repository is a new one, so that changes that are not committed yet are checked too."""
    repository = home / "chesskit.git"
    output_of("git", "init", "--bare", repository, folder=home)
    git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}"]
    author = ["-c", "user.name=chesskit", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    output_of(*git, "add", "--all", folder=ROOT)
    output_of(*git, *author, "commit", "--no-verify", "--message=A copy to install", folder=ROOT)
    uvx = [sys.executable, "-m", "uv", "tool", "run", "--python", sys.executable]
    return [*uvx, "--from", f"git+{repository.as_uri()}", "chesskit"]


def use_the_commands(chesskit: list[str], home: Path) -> None:
    shutil.copytree(ROOT / "tests/support/programs/lab", home / "java")
    (home / "class").mkdir()
    for student, operator in [("right", "!="), ("wrong", "or")]:
        (home / f"class/{student}.py").write_text(ROOK.format(operator), encoding="utf-8")
    for words, typed, wanted in COMMANDS:
        printed = output_of(*chesskit, *words.split(), folder=home, typed=typed)
        if wanted not in printed:
            sys.exit(f"chesskit {words} should print {wanted!r}, but printed:\n{printed}")
    with (home / "marks/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {row["student"]: row["rook"] for row in csv.DictReader(file)}
    if marks != {"right": "1", "wrong": "0"}:
        sys.exit(f"chesskit grade gave the wrong marks: {marks}")


def open_the_course(chesskit: list[str], home: Path) -> None:
    with running_lab(home, [*chesskit, "lab"]) as lab, chromium() as browser:
        page = browser.new_page(viewport={"width": 1300, "height": 3500})
        page.goto(f"{lab.url}/?token={lab.token}")
        wait_for_kernel(page)
        command(page, "notebook:run-all-cells")
        panel = page.locator(".chesskit-panel").first
        panel.get_by_label("Target").select_option("e3")
        expect(panel).to_contain_text("can NOT move to E, 3")
        lab.write("own.ipynb", [IN_A_NOTEBOOK])
        lab.open(page, "own.ipynb")
        command(page, "notebook:run-all-cells")
        expect(page.locator(".ck-report")).to_contain_text("64 of 4,096", timeout=60_000)


def main() -> None:
    os.environ.pop("PYTHONPATH", None)  # it could lead back to the checkout
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # uv leaves compiling to the first run
    for needed in ("git", "javac"):
        if not shutil.which(needed):
            sys.exit(
                f"This needs {needed} on PATH; on Debian: apt install git default-jdk-headless"
            )
    for install in [with_pip] if sys.argv[1:] else [with_pip, with_uvx]:
        with TemporaryDirectory() as name:
            home = Path(name)
            os.environ["JUPYTER_DATA_DIR"] = str(home / "jupyter_data_dir")
            chesskit = install(home)
            use_the_commands(chesskit, home)
            open_the_course(chesskit, home)
        how = install.__name__.replace("_", " ")
        print(f"Installed {how}, it opens the course, checks a Java program and grades a folder.")


if __name__ == "__main__":
    main()
