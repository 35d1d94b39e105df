"""Merging two copies of a lesson, as when work comes back from another computer.

A cell that only one side changed is taken from that side. A copy's metadata lists the fingerprints
of the cells merged into it, so that a later merge can tell old versions from new.
"""

from typing import Any, NamedTuple

from chesskit.teaching.course.notebook_file import Notebook, fingerprint
from chesskit.teaching.workspace.update import Copy, as_added, passed_in

TAKEN_IN = "chesskit_taken_in"
TWO_VERSIONS = (
    "**Two versions.** You changed the next cell on two computers, so each version is here. "
    "The lowest one counts. Delete those that you don't want, and this note."
)
Json = dict[str, Any]


class Merged(NamedTuple):
    notebook: Notebook
    taken: int  # how many cells came from the other copy
    doubled: int  # how many of those conflict with ours, so that both were kept


def merged(ours: Copy, theirs: Copy) -> Merged:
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
    return Merged(notebook | {"cells": cells, "metadata": metadata}, taken, doubled)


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
