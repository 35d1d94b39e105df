"""All of a learner's work as one zip: to hand in, to keep, and to bring back."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from chesskit.files import replacing, write_files
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import Unreadable, read_bytes, read_notebook
from chesskit.teaching.isolation.copying import Room, copy, inside
from chesskit.teaching.isolation.members import Member, file_names
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.workspace.copying import add, file_of, rewrite
from chesskit.teaching.workspace.folder import BACKUPS
from chesskit.teaching.workspace.merge import merged
from chesskit.teaching.workspace.update import Copy, fresh_copy
from chesskit.wording import InputError, plural

FOLDER = "my-chesskit-work"  # names both the zip and the one folder in it
SECOND_COPY = re.compile(r" \(\d+\)(?=\.ipynb$)")  # as in "01_king (1).ipynb"
MOST_BYTES = 50 * 2**20
ROOM_MB = 200  # enough to unpack MOST_BYTES, as even an empty file counts toward this limit


def _files_in(folder: Path) -> list[Path]:
    """List a folder's files, leaving out backups and earlier downloads."""
    names = [name for name in sorted(file_names(folder)) if name.parts[0] != BACKUPS.name]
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
    # Include the lessons' data files, since an answer may need them when it is graded.
    names += [name for name in course.files(False) if name.suffix != ".ipynb" and name not in names]
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in (name for name in names if (folder / name).is_file()):
            archive.write(folder / name, f"{FOLDER}/{name.as_posix()}")  # keeps the file's date
    return content.getvalue()


def bring_back(
    course: Course, folder: Path, content: bytes, tabs_follow: bool = False
) -> Iterator[str]:
    """Restore work from a zip. Lessons are merged, and other files that differ are both kept."""
    handed_out, brought = course.files(solutions=False), 0
    with temporary_folder() as scratch:
        theirs, others = _unpacked(course, content, scratch), []
        for name in _files_in(theirs):
            lesson = Path(SECOND_COPY.sub("", name.as_posix()))
            if name.suffix != ".ipynb" or lesson not in handed_out:
                others.append(name)
                continue
            try:
                if said := _merge_into(
                    folder, lesson, theirs / name, handed_out[lesson], tabs_follow
                ):
                    brought += 1
                    yield said
            except Unreadable:
                others.append(name)
            except InputError as error:
                yield str(error)
        # Write these all at once, since each `replacing` scans the whole folder.
        with replacing(folder) as new:
            for name in others:
                if place := _place_for(name, folder, theirs, handed_out):
                    write_files(new, {place: (theirs / name).read_bytes()})
                    brought += 1
                    if place != name:
                        yield f"{name} is different here, so the one from the zip is {place.name}."
    yield (
        f"Brought back {plural(brought, 'file')}."
        if brought
        else "Nothing else in that zip is new."
    )


def _merge_into(folder: Path, name: Path, theirs: Path, source: Path, tabs_follow: bool) -> str:
    """Merge one lesson from the zip. Return a sentence on what changed, or "" if nothing did."""
    add(folder, name, source)
    old, fresh = read_bytes(folder / name), fresh_copy(source)
    other = Copy(folder, name, fresh, read=lambda _: read_notebook(theirs))
    notebook, taken, doubled = merged(Copy(folder, name, fresh), other)
    if not taken:
        return ""
    rewrite(folder, name, old, file_of(notebook, made_from=old), tabs_follow)
    both = f" You changed {doubled} of them here too: look for Two versions." if doubled else ""
    return f"{name} got {plural(taken, 'cell')}.{both}"


def _place_for(name: Path, folder: Path, theirs: Path, handed_out: dict[Path, Path]) -> Path | None:
    """Choose where a file from the zip goes, or return None if the folder has it already."""
    if not os.path.lexists(folder / name):
        return name
    if _is_as_handed_out(handed_out, theirs, name):
        return None
    if name.suffix != ".ipynb" and _is_as_handed_out(handed_out, folder, name):
        return name
    for place in chain([name], (name.with_stem(f"{name.stem} ({n})") for n in count(1))):
        if _are_alike(folder / place, theirs / name):
            break
        if not os.path.lexists(folder / place) and not (theirs / place).exists():
            return place
    return None


def _unpacked(course: Course, content: bytes, scratch: Path) -> Path:
    """Unpack the upload and find the folder of work, even if it was unzipped and zipped again."""
    members, room = (
        [Member(("upload.zip",), len(content), lambda: io.BytesIO(content))],
        Room(ROOM_MB),
    )
    while len(members) == 1 and members[0].is_zip:
        members = inside(members[0], room)
    parents = {file.parent for file in copy(members, scratch, room)}
    parents |= {
        above for each in parents for above in each.parents if above.is_relative_to(scratch)
    }
    for place in sorted(parents, key=lambda each: (len(each.parts), each)):
        names = list(place.iterdir())
        has_a_lesson = any(lesson.copies_among(names) for lesson in course.lessons)
        is_ours = place.name.startswith(FOLDER) and not any(
            n.name.startswith(FOLDER) for n in names
        )
        if (has_a_lesson or is_ours) and not room.notes:
            return place
    raise InputError(f"That file is not whole, or not from Download my work; choose {FOLDER}.zip.")


def _are_alike(one: Path, other: Path) -> bool:
    """Compare two files. Notebooks are compared by their cells' text, ignoring outputs."""
    with suppress(Unreadable):
        ours, theirs = (
            [c["source"] for c in read_notebook(each)["cells"]] for each in (one, other)
        )
        return ours == theirs
    return one.is_file() and one.read_bytes() == other.read_bytes()
