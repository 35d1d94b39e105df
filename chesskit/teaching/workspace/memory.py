"""A cache of verdicts on saved work, so that an answer is judged again only after a change."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from chesskit.files import replacing
from chesskit.teaching.course.course import Course
from chesskit.teaching.isolation.scratch import nearest_files
from chesskit.teaching.workspace.folder import (
    BUILT_IN,
    ON_A_SITE,
    PACKAGE,
    SITE_EDITION,
    edition_of,
    open_course,
)
from chesskit.teaching.workspace.saved_work import SavedWork
from chesskit.teaching.workspace.versions import Standing
from chesskit.wording import InputError

# Jupyter's file list hides this file, and it is safe to delete.
CACHE = Path(".chesskit-verdicts.json" if ON_A_SITE else "__pycache__/chesskit-verdicts.json")
Known = tuple[Standing, dict[str, str]]


class RememberedWork(SavedWork):
    """Saved work that remembers each exercise's standing until its notebook changes.

    An answer may fetch others with ck.mine, so a change to their notebooks counts too.
    """

    def __init__(self, course: Course, folder: Path, **options: Any) -> None:
        files = sorted(folder.glob("*.ipynb"), key=lambda path: path.stem)
        # File dates are slow to read on a site, so sort by them only if a lesson has two copies.
        if len({path.name.partition("_")[0] for path in files}) < len(files):
            files.sort(key=lambda path: -path.lstat().st_mtime)
        super().__init__(course, folder, files, **options)
        self._looked_for: list[str] = []
        self._digests: dict[str, str] = {}
        self._has_news = False

    @cached_property
    def _surroundings(self) -> str:
        """A digest of what verdicts depend on besides notebooks: data, course and chesskit."""
        paths = [Path(self.folder, *each.parts) for each in nearest_files(self.folder) if each.open]
        theirs = [(path, path.stat()) for path in paths]
        files = [(path.name, facts.st_size, facts.st_mtime_ns) for path, facts in theirs]
        if ON_A_SITE:  # the site unpacks chesskit at each start, so its file dates mean nothing
            return _digest([files, SITE_EDITION.read_text()])
        ours = sorted(path.stat().st_mtime_ns for path in PACKAGE.rglob("*.py"))
        return _digest([files, ours, edition_of(self.course.folder), edition_of(BUILT_IN)])

    @cached_property
    def _known(self) -> dict[str, Known]:
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
            stored = json.loads((self.folder / CACHE).read_bytes())[self._surroundings]
            return {name: (Standing(*was), dict(code)) for name, (was, code) in stored.items()}
        return {}

    def _code_of(self, name: str) -> str:
        if name not in self._digests:
            code = {file: [c.source for c in self.cells_of(file)] for file in self.files_for(name)}
            self._digests[name] = _digest([(f.name, code[f], self._damage.get(f)) for f in code])
        return self._digests[name]

    def standings(self, names: Sequence[str]) -> dict[str, Standing]:
        if stale := [name for name in names if not self._is_known(name)]:
            self._known |= self.judge_afresh(stale)
            self._has_news = True
        self._looked_for += [used for name in names for used in self._known[name][1]]
        return {name: self._known[name][0] for name in names}

    def judge_afresh(self, names: Sequence[str]) -> dict[str, Known]:
        start = len(self._looked_for)
        found = super().standings(names)
        digests = {name: self._code_of(name) for name in [*names, *self._looked_for[start:]]}
        self._known |= (known := {name: (found[name], digests) for name in names})
        return known

    def _is_known(self, name: str) -> bool:
        digests = self._known[name][1] if name in self._known else {name: ""}
        return all(self._code_of(used) == digest for used, digest in digests.items())

    def borrow(self, name: str) -> tuple[Any, str]:
        self._looked_for += self._known[name][1] if name in self._known else [name]
        return super().borrow(name)

    def remember(self) -> None:
        """Save the verdicts, for the other kernels and commands that work in this folder."""
        with suppress(InputError):
            if self._has_news and not (self.folder / CACHE).parent.is_symlink():
                with replacing((self.folder / CACHE).parent) as new:
                    (new / CACHE.name).write_text(json.dumps({self._surroundings: self._known}))


def in_a_child(parent: Any, course: Path, folder: Path) -> RememberedWork:
    """Make the service that judges saved work for `chesskit progress`."""
    return RememberedWork(open_course(course), folder, may=parent.may)


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]
