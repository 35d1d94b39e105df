"""chesskit lab: copy the lessons and open the first in JupyterLab."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from chesskit.cli.lessons import copy_course
from chesskit.exercises.course import FIRST_LESSON


def run(arguments: Namespace) -> int:
    folder = Path(arguments.folder).expanduser()
    copy_course(folder, solutions=False)
    sys.stdout.flush()
    from jupyterlab.labapp import main as start_jupyterlab  # slow to load, so say the above first

    # Jupyter reads sys.argv in several places, whatever arguments it is handed.
    sys.argv = ["jupyter-lab", *jupyter_options(folder, arguments.for_jupyter)]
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
