"""All of a learner's work as one zip: to hand in, to keep, and to bring back."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chesskit.files import keep_older, write_new
from chesskit.teaching.course.copying import rewrite
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import Unreadable, read_notebook
from chesskit.teaching.course.update import Copy, fresh_copy
from chesskit.teaching.isolation.copying import Room, copy, inside
from chesskit.teaching.isolation.members import Member, file_names
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.wording import InputError, plural

FOLDER = "my-chesskit-work"  # the zip's name, and that of the one folder in it
MOST_BYTES = 50 * 2**20
ROOM_MB = 200  # for that much again, since even an empty file counts for something


def _files_in(folder: Path) -> list[Path]:
    """Without earlier downloads."""
    names = sorted(file_names(folder))
    return [name for name in names if not any(part.startswith(FOLDER) for part in name.parts)]


def _is_as_handed_out(course_files: dict[Path, Path], folder: Path, name: Path) -> bool:
    if name not in course_files:
        return False
    if name.suffix != ".ipynb":
        return (folder / name).read_bytes() == course_files[name].read_bytes()
    with suppress(Unreadable):
        return not Copy(folder, name, fresh_copy(course_files[name])).written_cells()
    return False


def pack(course: Course, folder: Path) -> bytes:
    handed_out, content = course.files(solutions=True), io.BytesIO()
    names = [name for name in _files_in(folder) if not _is_as_handed_out(handed_out, folder, name)]
    if not names:
        raise InputError("You have saved no work yet. Write in a lesson, and press Ctrl+S.")
    if sum((folder / name).stat().st_size for name in names) > MOST_BYTES:
        raise InputError(
            "Your files are over 50 MB. Delete large ones, or download each by itself."
        )
    # An answer may read the lessons' data, wherever it is marked.
    names += [name for name in course.files(False) if name.suffix != ".ipynb" and name not in names]
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in (name for name in names if (folder / name).is_file()):
            archive.write(folder / name, f"{FOLDER}/{name.as_posix()}")  # with its date
    return content.getvalue()


def bring_back(course: Course, folder: Path, content: bytes) -> Iterator[str]:
    """Where both sides have work in a file, both are kept."""
    handed_out, count = course.files(solutions=True), 0
    with temporary_folder() as scratch:
        theirs = _unpacked(content, scratch)
        for name in _files_in(theirs):
            path, new = folder / name, (theirs / name).read_bytes()
            if write_new(path, new):
                count += 1
            elif _is_as_handed_out(handed_out, theirs, name) or _are_alike(path, theirs / name):
                continue
            elif not _is_as_handed_out(handed_out, folder, name):
                kept, count = keep_older(new, path.with_stem(f"{path.stem} ({{}})")), count + 1
                yield f"You have work in {name} here too, so the one from the zip is {kept.name}."
            else:
                try:
                    rewrite(folder, name, path.read_bytes(), new)
                    count += 1
                except InputError as error:
                    yield str(error)
    yield f"Brought back {plural(count, 'file')}." if count else "Nothing else in that zip is new."


def _unpacked(content: bytes, scratch: Path) -> Path:
    upload, room = (
        Member((f"{FOLDER}.zip",), len(content), lambda: io.BytesIO(content)),
        Room(ROOM_MB),
    )
    copy(inside(upload, room), scratch, room, lambda member: member.parts[1:])
    if room.notes or not (scratch / FOLDER).is_dir():
        raise InputError(
            f"That file is not whole, or not from Download my work; choose {FOLDER}.zip."
        )
    return scratch / FOLDER


def _are_alike(one: Path, other: Path) -> bool:
    """Running a notebook changes its file, but not the work in it."""
    with suppress(Unreadable):
        ours, theirs = (
            [c["source"] for c in read_notebook(each)["cells"]] for each in (one, other)
        )
        return ours == theirs
    return one.is_file() and one.read_bytes() == other.read_bytes()
