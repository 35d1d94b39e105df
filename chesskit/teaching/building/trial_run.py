"""Running a lesson in a real kernel, in a learner's folder of the handout, solved or blank."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from chesskit.files import write_files
from chesskit.teaching.building.handout import Files
from chesskit.teaching.building.review import place_of
from chesskit.teaching.course.authoring import METADATA, learner_copy
from chesskit.teaching.course.course import Lesson
from chesskit.teaching.course.notebook_file import Notebook
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.workspace.folder import OWN_COURSE
from chesskit.teaching.workspace.jupyter import file_bytes
from chesskit.teaching.workspace.kernel import OwnPython
from chesskit.wording import shorten

SECONDS_FOR_A_CELL, KERNELS_AT_ONCE = 300, 2
CURES = {
    "StdinNotImplementedError": "Run All would wait here. Put a # before the call.",
    "FileNotFoundError": "Put the file beside the lesson, and name it outside the solutions too.",
    "ModuleNotFoundError": "Install it, or put the file in data/ and write: from data import NAME",
    "AssertionError": "If it is an exercise, its answers vary: sort what comes from a set.",
}


def run_all(lessons: list[Lesson], handout: Files, is_solved: bool) -> list[tuple[Notebook, str]]:
    """Run the lessons. Return each notebook with its outputs and its error message, if any."""
    at_work: set[AsyncKernelManager] = set()
    with ThreadPoolExecutor(KERNELS_AT_ONCE) as pool:
        runs = [pool.submit(_run, lesson, handout, is_solved, at_work) for lesson in lessons]
        try:
            return [run.result() for run in runs]
        finally:  # after Ctrl-C, don't wait for a cell to finish
            while busy := [run for run in runs if not run.cancel() and not run.done()]:
                for kernel in list(at_work):
                    if process := getattr(kernel.provisioner, "process", None):
                        process.kill()
                wait(busy, timeout=0.1)


def _run(
    lesson: Lesson, handout: Files, is_solved: bool, at_work: set[AsyncKernelManager]
) -> tuple[Notebook, str]:
    course = lesson.course
    solved = {each.file: each.solved for each in course.lessons}
    copies = solved if is_solved else {name: learner_copy(solved[name]) for name in solved}
    files = {name: path.read_bytes() for name, path in course.data.items()}
    files |= {Path(name): file_bytes(notebook) for name, notebook in copies.items()}
    files |= {OWN_COURSE / name: content for name, content in handout.items()}
    notebook, last = nbformat.from_dict(copies[lesson.file]), []
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnPython())
    with temporary_folder() as folder:
        write_files(folder, files)
        client = NotebookClient(
            notebook,
            kernel,
            resources={"metadata": {"path": str(folder)}},
            timeout=SECONDS_FOR_A_CELL,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            on_cell_execute=lambda cell, cell_index: at_work.add(kernel),
            on_cell_start=lambda cell, cell_index: last.append(cell.id),
        )
        try:
            client.execute(cleanup_kc=True, stderr=subprocess.DEVNULL)  # hide the kernel's log
            trouble = ""
        except CellExecutionError as error:
            cure = CURES.get(error.ename, "Fix it, or give the cell the tag raises-exception.")
            trouble = f"{error.ename}: {shorten(error.evalue, 200)}".rstrip(":. ") + f". {cure}"
        except (CellTimeoutError, DeadKernelError):
            trouble = "it never finished, or it shut Python down. Look for an endless loop."
    notebook.metadata = nbformat.from_dict(METADATA)
    for output in (each for cell in notebook.cells for each in cell.get("outputs", [])):
        _keep_only_stills(output.get("data", {}))
    return notebook, trouble and f"{place_of(lesson, last[-1])}: {trouble}"


def _keep_only_stills(data: dict[str, str]) -> None:
    """Drop the live widget, which would say "model not found", and pictures stored twice."""
    data.pop("application/vnd.jupyter.widget-view+json", None)
    page = data.get("text/html", "")
    if "chesskit-stand-in" in page:
        data["text/html"] = re.sub('base64,[^"]*', "base64,", page)
    elif "<img" in page:
        data.pop("image/png", None)
