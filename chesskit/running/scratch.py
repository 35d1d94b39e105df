"""Temporary folders for the files that a check hands to a learner's code."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

_in_use: list[str] = []  # each ends in a separator


@contextmanager
def scratch_folder() -> Iterator[str]:
    """A temporary folder, in which even edited code may write."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        _in_use.append(inside := os.path.join(os.path.realpath(folder), ""))
        try:
            yield os.path.dirname(inside)
        finally:
            _in_use.remove(inside)


def is_in_scratch(path: str) -> bool:
    return os.path.realpath(path).startswith(tuple(_in_use))


def without_scratch(shown: str) -> str:
    """A folder has a new name each time, and would make two equal reports differ."""
    for folder in _in_use:
        shown = shown.replace(repr(folder)[1:-1], "")
    return shown
