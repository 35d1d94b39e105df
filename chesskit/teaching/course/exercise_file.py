"""Reading a Python file of exercises: an author's, or the answer keys in a handout."""

import re
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from chesskit.teaching.checker.judge.compare import comparable, in_any_order, yes_or_no
from chesskit.teaching.checker.judge.exercise import Exercise
from chesskit.teaching.checker.judge.key import ONLY_THE_VALUE, Key
from chesskit.teaching.checker.judge.records import Case, Effects
from chesskit.teaching.checker.run.budget import Limits
from chesskit.teaching.checker.run.outer_variables import rebound
from chesskit.teaching.checker.run.values import as_arguments
from chesskit.teaching.course.make_exercise import exercise
from chesskit.teaching.course.rerun import importing_from
from chesskit.wording import InputError, file_label

KEYS = "ANSWER_KEYS"
WRITTEN_BY_US = "# Written by chesskit course build."
FORMS = {form.__name__: form for form in (comparable, in_any_order, yes_or_no)}


def exercises_in(file: Path, siblings: dict[str, ModuleType]) -> list[Exercise]:
    """Run a file and collect the exercises in its globals. `siblings` caches its imports."""
    spec = spec_from_file_location(f"exercises_in_{file.stem}", file)
    assert spec
    module = module_from_spec(spec)
    try:
        with importing_from([file.parent], siblings), rebound(sys.modules, {spec.name: module}):
            exec(compile(_migrated(file), file, "exec", dont_inherit=True), vars(module))
    except InputError as error:
        raise InputError(f"Can't load {file_label(file.name)}: {error}") from None
    except (Exception, SystemExit) as error:
        raise InputError(
            f"Can't load {file_label(file.name)}: {type(error).__name__}: {error}. "
            "Run it with python to see where it fails."
        ) from None
    if keys := getattr(module, KEYS, None):
        return [_from_key(**key) for key in keys]
    values = vars(module).values()
    items = [item for v in values for item in (v if isinstance(v, list | tuple) else [v])]
    return list(dict.fromkeys(item for item in items if isinstance(item, Exercise)))


def _migrated(file: Path) -> bytes:
    """Read a file, fixing the third release's handouts, which import from modules that moved."""
    source = file.read_bytes()
    if not source.startswith(WRITTEN_BY_US.encode()):
        return source
    return re.sub(rb"(?m)^from chesskit\.[\w.]+ import ", b"from chesskit import ", source)


def _from_key(
    cases: list[Any],
    parameters: list[str],
    form: str,
    limits: list[Any],
    mistakes: dict[str, Any],
    raises: dict[int, str] | None = None,
    **options: Any,
) -> Exercise:
    """Rebuild an exercise from a handout's answer key, as building/handout.py wrote it.

    A case is (arguments, typed lines, right answer, its text). The third release has no `raises`.
    """
    made = exercise(cases=[arguments for arguments, *_ in cases], **options)

    def frozen(answer: Any) -> Any:
        value = comparable(answer)
        return value if made.compare == ONLY_THE_VALUE or value is ... else Effects(*value)

    known = [
        Case(as_arguments(given), typed, frozen(right), False, shown, (raises or {}).get(at, ""))
        for at, (given, typed, right, shown) in enumerate(cases)
    ]
    made.key = Key(known, made.compare, FORMS[form], Limits(*limits), counts_prompts=raises is None)
    made.parameters = parameters
    made.mistakes = {words: tuple(map(frozen, answers)) for words, answers in mistakes.items()}
    return made
