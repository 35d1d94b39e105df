"""Letting code import the files beside it, and unloading those modules afterward."""

import linecache
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from chesskit.teaching.checker.run.source import is_library


@contextmanager
def importing_from(folders: Sequence[Path], loaded: dict[str, ModuleType]) -> Iterator[None]:
    """Make these folders importable. Their modules are kept in `loaded` between uses.

    As in a kernel, they hide any module of the same name outside the standard library.
    """
    places = tuple(os.path.join(folder, "") for folder in folders)
    stems = {name.removesuffix(".py") for place in places for name in os.listdir(place)}
    libraries = [e for e in sys.path if is_library(os.path.join(e, "")) and "-packages" not in e]
    path, sys.path = sys.path, list(dict.fromkeys([*libraries, *places, "", *sys.path]))
    namesakes = [name for name in sys.modules if name.partition(".")[0] in stems - {"__main__"}]
    others = {name: sys.modules.pop(name) for name in namesakes if _is_learners(name)}
    earlier = set(sys.modules)
    sys.modules |= loaded
    try:
        yield
    finally:
        for name in sys.modules.keys() - earlier:
            if (file := _file_of(name)).startswith(places):
                loaded[name] = sys.modules.pop(name)
                # Cache the source, since the checker needs it after the scratch copy is deleted.
                linecache.cache[file] = 0, None, linecache.getlines(file), file
        for place in places:
            sys.path_importer_cache.pop(place, None)
        sys.modules |= others
        sys.path = path


def _file_of(module: str) -> str:
    return getattr(sys.modules[module], "__file__", None) or ""


def _is_learners(module: str) -> bool:
    return bool(file := _file_of(module)) and not is_library(file)
