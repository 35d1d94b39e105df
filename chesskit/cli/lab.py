"""chesskit lab: copy the lessons and open JupyterLab where the learner left off."""

import os
import shutil
import sys
import sysconfig
from argparse import ArgumentParser, Namespace
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from chesskit.cli.lessons import add_folder, add_handout, copy_course, take_handout
from chesskit.teaching.workspace.folder import BUILT_IN, PACKAGE, course_at, is_a_source
from chesskit.teaching.workspace.progress import left_off


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser)
    add_handout(parser)


def split_words(words: list[str]) -> tuple[list[str], list[str]]:
    if {"-h", "--help"} & set(words):
        return ["--help"], []
    ours, theirs, waiting = list[str](), list[str](), iter(words)
    for word in waiting:
        if word == "--course":
            ours += [word, *islice(waiting, 1)]
        elif word.startswith("--course=") or not (theirs or word.startswith("-")):
            ours.append(word)  # a word after an option, as in "--port 9000", is not DIR
        else:
            theirs.append(word)
    return ours, theirs


def run(arguments: Namespace) -> int:
    take_handout(arguments)
    if not is_a_source(course_at(arguments.folder)):  # an author edits the source itself
        copy_course(arguments.folder, solutions=False)
    sys.stdout.flush()
    from chesskit.cli.lab_server import start_jupyterlab  # slow, so it comes after the output

    _share_chesskit()
    # labconfig/ turns the news pop-up off, as a default: the user's own setting still wins.
    _put_first("JUPYTER_CONFIG_PATH", Path(__file__).parent)
    # Jupyter reads sys.argv in several places, whatever arguments it is handed.
    sys.argv = ["jupyter-lab", *jupyter_options(arguments.folder, arguments.rest)]
    start_jupyterlab()
    return 0


def jupyter_options(folder: Path, chosen: list[str]) -> list[str]:
    """Our options and then the user's. Jupyter's token and loopback defaults are left alone."""
    ours = {
        ("root_dir", "notebook-dir"): f"--ServerApp.root_dir={folder.resolve()}",
        ("default_url",): f"--LabApp.default_url=/lab/tree/{quote(_first_page(folder))}",
        # This lets the buttons below ck.progress() save and reload the open tabs.
        ("expose_app", "expose-app"): "--expose-app-in-browser",
        ("kernel_spec_manager_class",): (
            "--ServerApp.kernel_spec_manager_class=chesskit.teaching.workspace.kernel.OwnPython"
        ),
        ("terminal_manager_class",): (
            "--TerminalsExtensionApp.terminal_manager_class=chesskit.cli.lab_server.LessonTerminals"
        ),
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours["allow_root", "allow-root"] = "--allow-root"
    # Jupyter refuses an option that is given twice.
    given = " ".join(chosen)
    return [option for names, option in ours.items() if not any(n in given for n in names)] + chosen


def _first_page(folder: Path) -> str:
    if is_a_source(course := course_at(folder)):
        return "".join(f"solutions/{lesson.file}" for lesson in course.own_lessons[-1:])
    return left_off(folder).file


def _share_chesskit() -> None:
    """Let kernels and terminals find this chesskit, though its environment was never activated."""
    schemes = [sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")]
    scripts = os.pathsep.join(sysconfig.get_path("scripts", scheme) for scheme in schemes)
    if program := shutil.which("chesskit", path=scripts):
        _put_first("PATH", Path(program).parent)
    if BUILT_IN.parent != PACKAGE:  # a checkout, which may not be installed at all
        _put_first("PYTHONPATH", PACKAGE.parent)


def _put_first(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [str(folder), os.environ.get(variable)]))
