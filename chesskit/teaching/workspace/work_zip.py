"""All of a learner's work as one zip: to hand in, to keep, and to bring back."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any

from chesskit.files import replacing, write_files
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import (
    Notebook,
    Unreadable,
    fingerprint,
    read_bytes,
    read_notebook,
)
from chesskit.teaching.isolation.copying import Room, copy, inside
from chesskit.teaching.isolation.members import Member, file_names
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.workspace.copying import add, file_of, rewrite
from chesskit.teaching.workspace.folder import BACKUPS
from chesskit.teaching.workspace.update import Copy, as_added, fresh_copy, passed_in
from chesskit.wording import InputError, plural

FOLDER = "my-chesskit-work"  # names both the zip and the one folder in it
SECOND_COPY = re.compile(r" \(\d+\)(?=\.ipynb$)")  # as in "01_king (1).ipynb"
MOST_BYTES = 50 * 2**20
ROOM_MB = 200  # enough to unpack MOST_BYTES, as even an empty file counts toward this limit
TAKEN_IN = "chesskit_taken_in"
TWO_VERSIONS = (
    "**Two versions.** You changed the next cell on two computers, so each version is here. "
    "The lowest one counts. Delete those that you don't want, and this note."
)
Json = dict[str, Any]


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
        fresh = fresh_copy(course_files[name])
        return not Copy(name, read_notebook(folder / name), fresh).written_cells()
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
            source = handed_out[lesson]
            try:
                if said := _merge_into(folder, lesson, theirs / name, source, tabs_follow):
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
    files = plural(brought, "file")
    yield f"Brought back {files}." if brought else "Nothing else in that zip is new."


def _merge_into(folder: Path, name: Path, theirs: Path, source: Path, tabs_follow: bool) -> str:
    """Merge one lesson from the zip. Return a sentence on what changed, or "" if nothing did."""
    add(folder, name, source)
    old, fresh = read_bytes(folder / name), fresh_copy(source)
    ours, other = (Copy(name, read_notebook(path), fresh) for path in (folder / name, theirs))
    notebook, taken, doubled = _merged(ours, other)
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
    upload = Member(("upload.zip",), len(content), lambda: io.BytesIO(content))
    members, room = [upload], Room(ROOM_MB)
    while len(members) == 1 and members[0].is_zip:
        members = inside(members[0], room)
    files = copy(members, scratch, room)
    parents = {above for file in files for above in file.parents if above.is_relative_to(scratch)}
    for place in sorted(parents, key=lambda each: (len(each.parts), each)):
        names = list(place.iterdir())
        has_a_lesson = any(lesson.copies_among(names) for lesson in course.lessons)
        is_ours = place.name.startswith(FOLDER) and not any(place.glob(f"{FOLDER}*"))
        if (has_a_lesson or is_ours) and not room.notes:
            return place
    raise InputError(f"That file is not whole, or not from Download my work; choose {FOLDER}.zip.")


def _are_alike(one: Path, other: Path) -> bool:
    """Compare two files. Notebooks are compared by their cells' text, ignoring outputs."""
    with suppress(Unreadable):
        ours, theirs = (read_notebook(each)["cells"] for each in (one, other))
        return [cell["source"] for cell in ours] == [cell["source"] for cell in theirs]
    return one.is_file() and one.read_bytes() == other.read_bytes()


def _merged(ours: Copy, theirs: Copy) -> tuple[Notebook, int, int]:
    """Merge two copies of a lesson. Also count the cells taken, and those of them that conflict.

    A cell that only one side changed is taken from that side. A copy's metadata lists the
    fingerprints of the cells merged into it, so that a later merge can tell old versions from new.
    """
    notebook, other = ours.updated(), theirs.updated()
    handed_out = {*ours.newest.values(), fingerprint(TWO_VERSIONS)}
    known = {*map(_version, notebook["cells"]), *_taken_in(notebook), *handed_out}
    # The other copy once merged these versions in, and has since changed or deleted them.
    outgrown = _taken_in(other) - set(map(_version, other["cells"]))
    places = {"": [], **{cell["id"]: [cell] for cell in notebook["cells"]}}
    own = {cell["id"]: cell for cell in notebook["cells"]}
    place, ids, taken, doubled = places[""], set(own), 0, 0
    note = {"cell_type": "markdown", "id": "two-versions", "metadata": {}, "source": TWO_VERSIONS}
    versions = list(map(_version, other["cells"]))
    for at, cell in enumerate(map(_with_text_alone, other["cells"])):
        place, mine = places.get(cell["id"], place), own.get(cell["id"])
        if _version(cell) in known:
            continue
        taken += 1
        # If the other copy has a "Two versions" note above this cell, bring the note along.
        their_note = [as_added(note, ids)] if versions[at - 1] == _version(note) else []
        if mine is None:
            place += [*their_note, as_added(cell, ids)]
        elif _version(mine) in handed_out | outgrown:
            place[place.index(mine) : place.index(mine) + 1] = [*their_note, cell]
        else:
            doubled += 1
            is_noted = versions[at - 2] == _version(note) and versions[at - 1] not in known
            pair = sorted([as_added(cell, ids), mine], key=lambda each: bool(passed_in([each])))
            place[:1] = pair if is_noted else [as_added(note, ids), *pair]
    cells = [cell for place in places.values() for cell in place]
    met = {*_taken_in(notebook), *_taken_in(other), *versions} - handed_out
    metadata = notebook["metadata"] | {TAKEN_IN: sorted(met)}
    return notebook | {"cells": cells, "metadata": metadata}, taken, doubled


def _with_text_alone(cell: Json) -> Json:
    """Reduce a cell's outputs to plain text, so that scripts from a zip never become trusted."""
    if "outputs" not in cell:
        return cell
    texts = [each.get("text") or each.get("data", {}).get("text/plain") for each in cell["outputs"]]
    text = "\n".join("".join(each) for each in texts if each)
    return cell | {
        "outputs": [{"output_type": "stream", "name": "stdout", "text": text}] * bool(text)
    }


def _version(cell: Json) -> str:
    return fingerprint(cell["source"])


def _taken_in(notebook: Notebook) -> set[str]:
    versions = notebook["metadata"].get(TAKEN_IN)
    return set(map(str, versions)) if isinstance(versions, list) else set()
