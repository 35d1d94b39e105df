"""chesskit lab: copy the lessons and open the first in JupyterLab."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from chesskit.cli.lessons import add_folder, copy_course
from chesskit.exercises.course import FIRST_LESSON


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)


def own_words(words: list[str]) -> list[str]:
    if {"-h", "--help"} & set(words):
        return ["--help"]
    # DIR can only come first: in "lab --port 9000", 9000 is not a folder.
    return [word for word in words[:1] if not word.startswith("-")]


def run(arguments: Namespace) -> int:
    folder = Path(arguments.folder).expanduser()
    copy_course(folder, solutions=False)
    sys.stdout.flush()
    from jupyterlab.labapp import main as start_jupyterlab  # slow to load, so say the above first

    # Jupyter reads sys.argv in several places, whatever arguments it is handed.
    sys.argv = ["jupyter-lab", *jupyter_options(folder, arguments.rest)]
    start_jupyterlab()
    return 0


def jupyter_options(folder: Path, chosen: list[str]) -> list[str]:
    """Our options and then the user's. Jupyter's token and loopback defaults are left alone."""
    ours = {
        ("root_dir", "notebook-dir"): f"--ServerApp.root_dir={folder.resolve()}",
        ("default_url",): f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["allow_root", "allow-root"] = "--allow-root"
    # Jupyter refuses an option that is given twice.
    given = " ".join(chosen)
    return [option for names, option in ours.items() if not any(n in given for n in names)] + chosen
