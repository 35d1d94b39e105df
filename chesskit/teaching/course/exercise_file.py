"""Reading a Python file of exercises."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.course.own_modules import importing_from
from chesskit.wording import InputError, file_label


def exercises_in(file: Path, siblings: dict[str, ModuleType]) -> list[Exercise]:
    """Those that it keeps in a variable or in a list. `siblings` keeps what it imports."""
    spec = spec_from_file_location(f"exercises_in_{file.stem}", file)
    assert spec and spec.loader
    module = module_from_spec(spec)
    try:
        with importing_from([file.parent], siblings), rebound(sys.modules, {spec.name: module}):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"Can't load {file_label(file.name)}: {type(error).__name__}: {error}. "
            "Run it with python to see where it fails."
        ) from None
    values = vars(module).values()
    items = [item for v in values for item in (v if isinstance(v, list | tuple) else [v])]
    return list(dict.fromkeys(item for item in items if isinstance(item, Exercise)))
