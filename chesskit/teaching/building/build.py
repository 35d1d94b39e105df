"""chesskit course build: test a course, and only then write its handout."""

import io
import re
import subprocess
import zipfile
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from chesskit.files import replace_file, replacing, sweep_up, write_files
from chesskit.teaching.building import review
from chesskit.teaching.building.handout import Files, handout_of, hides_anything
from chesskit.teaching.course.authoring import METADATA, learner_copy
from chesskit.teaching.course.course import Course, Lesson
from chesskit.teaching.course.notebook_file import Notebook
from chesskit.teaching.course.settings import FILE
from chesskit.teaching.isolation.copying import read_zip, text_of
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.workspace.folder import OWN_COURSE, open_course
from chesskit.teaching.workspace.jupyter import file_bytes
from chesskit.teaching.workspace.kernel import OwnPython
from chesskit.teaching.workspace.update import readable_copies
from chesskit.wording import InputError, file_label, plural, shorten

SECONDS_FOR_A_CELL, KERNELS_AT_ONCE = 300, 2
CURES = {
    "StdinNotImplementedError": "Run All would wait here. Put a # before the call.",
    "FileNotFoundError": "Put the file beside the lesson, and name it outside the solutions too.",
    "ModuleNotFoundError": "Install it, or put the file in data/ and write: from data import NAME",
    "AssertionError": "If it is an exercise, its answers vary: sort what comes from a set.",
}


def build(course: Course, out: Path, warn: Callable[[str], None]) -> None:
    if course.settings.built:
        raise InputError(
            f"{file_label(course.folder)} is a handout; build from the course's source."
        )
    _refuse(review.faults_of_form(course))
    sweep_up(out)
    _require_room(course, out)
    _refuse(review.faults_of_exercises(course))
    files, lessons = handout_of(course), course.own_lessons
    solved = _run_all(lessons, files, is_solved=True)
    _refuse(trouble for _, trouble in solved if trouble)
    blank = _run_all(lessons, files, is_solved=False)
    for trouble in (trouble for _, trouble in blank if trouble):
        place = trouble.partition(": ")[0]
        warn(f"{place}: Run All stops here until the learner has solved what this cell needs.")
    for warning in review.weak_cases(course):
        warn(warning)
    for lesson, (notebook, _) in zip(lessons, solved, strict=True) if not course.is_secret else ():
        files[Path("solutions", lesson.file)] = file_bytes(notebook)
    _write(course, files, out)


def _refuse(findings: Iterable[str]) -> None:
    if found := list(findings):
        cure = f"Nothing was written. Fix {plural(len(found), 'fault')}, save, and build again."
        raise InputError("\n".join([*found, cure]))


def _require_room(course: Course, out: Path) -> None:
    """Refuse an --out that holds other files, or a handout that somebody has worked in."""
    label = file_label(out)
    if out.resolve() == course.folder:
        if hides_anything(course, course.own_lessons):
            raise InputError("The source holds what is hidden; give --out another folder.")
    elif out.is_file():
        members = read_zip(out) if zipfile.is_zipfile(out) else []
        if not any(each.parts == (FILE,) and "\nbuilt = " in text_of(each) for each in members):
            raise InputError(f"{label} exists and is no handout; give --out another name.")
    elif out.is_dir() and any(out.iterdir()):
        if not (out / FILE).is_file() or not open_course(out).settings.built:
            raise InputError(f"{label} holds other files; give --out a new or empty folder.")
        if any(copy.written_cells() for copy in readable_copies(out)):
            raise InputError(
                f"A lesson in {label} has been edited. Move it, or give another --out."
            )


def _write(course: Course, files: Files, out: Path) -> None:
    if out.suffix.lower() == ".zip":
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name.as_posix(), data)
        replace_file(out, content.getvalue())
        return
    obsolete = []
    if out.resolve() == course.folder:  # built in place: only what has changed is touched
        del files[Path(FILE)]
        old = {name: (out / name).read_bytes() for name in files if (out / name).is_file()}
        files = {name: data for name, data in files.items() if data != old.get(name)}
    elif (out / FILE).is_file():  # remove files that the course has dropped or now hides
        earlier = open_course(out)
        names = [*earlier.own_data, *(Path(each.file) for each in earlier.own_lessons)]
        obsolete = ["checks", "solutions", *(name.parts[0] for name in names)]
    with replacing(out, obsolete) as new:
        write_files(new, files)


def _run_all(lessons: list[Lesson], handout: Files, is_solved: bool) -> list[tuple[Notebook, str]]:
    """Run the lessons in real kernels. Return each one with its outputs and its error, if any."""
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
    """Run a lesson, solved or blank, in a learner's folder of the handout."""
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
    return notebook, trouble and f"{review.place_of(lesson, last[-1])}: {trouble}"


def _keep_only_stills(data: dict[str, str]) -> None:
    """Drop the live widget, which would say "model not found", and pictures stored twice."""
    data.pop("application/vnd.jupyter.widget-view+json", None)
    page = data.get("text/html", "")
    if "chesskit-stand-in" in page:
        data["text/html"] = re.sub('base64,[^"]*', "base64,", page)
    elif "<img" in page:
        data.pop("image/png", None)
