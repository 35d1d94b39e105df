"""Whether an answer takes more from chesskit's rules and solutions than its lesson offers."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chesskit.course.answers import Work, find_answers
from chesskit.course.grading.uses import Use, uses
from chesskit.course.lessons import lesson_of
from chesskit.course.mine import SOLUTIONS
from chesskit.course.statements import Statement
from chesskit.rules.errors import InputError


def in_answer(
    name: str, needed: list[Statement], files: list[Path], allowed: list[str]
) -> Use | None:
    """The first use that is not offered, in the statements that the answer needs."""
    parts = list(_with_helpers(needed, files))
    if not any(use for part in parts for use in uses(part, name)):
        return None
    lesson = lesson_of(name)
    prints_count, offered = False, set(allowed)
    if lesson:
        solved = Work(SOLUTIONS / lesson.file)
        solutions = {each: solved.answers(each)[0].statements for each in lesson.exercises}
        prints_count = any("print" in statement.needs_later for statement in solutions[name])
        offered |= {use.name for part in solutions.values() for use in uses(part)}

    def is_offered(use: Use) -> bool:
        if use.name != "mine":
            return use.name in offered
        home = lesson_of(str(use.about))
        is_earlier = not (home and lesson) or home.number < lesson.number
        return use.about not in (None, name) and is_earlier

    found = (use for part in parts for use in uses(part, name, prints_count))
    return next((use for use in found if not is_offered(use)), None)


def in_place_of(name: str, helpers: set[str], files: list[Path]) -> Use | None:
    """A line such as exec(ck.solution("rook")), which stands in for writing the answer."""
    for statements in map(_statements, files):
        runs_text = any("exec" in each.needs_now | each.needs_later for each in statements)
        # A later lesson, handed in beside this one, rightly asks ck.mine for the name.
        defined = [new for each in statements if each.is_definition for new in each.binds]
        homes = list(filter(None, map(lesson_of, defined)))
        is_elsewhere = homes and lesson_of(name) not in homes
        for use in uses(statements):
            if use.name == "solution" and runs_text and use.about in {None, name, *helpers}:
                return use
            if use.statement.borrows == name and not is_elsewhere:
                return use
    return None


def in_programs(files: list[Path], allowed: list[str]) -> dict[Path, Use]:
    """The first use in each file that has one."""
    found = [use for file in files if file.suffix == ".py" for use in uses(_statements(file))]
    return {use.statement.cell.path: use for use in found[::-1] if use.name not in allowed}


def _with_helpers(needed: list[Statement], files: list[Path]) -> Iterator[list[Statement]]:
    """The statements, then what they import or take by ck.mine from the student's own files."""
    parts, seen = [needed], set[tuple[str, str]]()
    for part in parts:
        yield part
        wanted = {("", str(u.about)) for u in uses(part) if not lesson_of(str(u.about))}
        for node in (node for statement in part for node in ast.walk(statement.node)):
            if isinstance(node, ast.Import):
                wanted |= {(alias.name, "*") for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                wanted |= {(node.module or "", alias.name) for alias in node.names}
        for module, name in sorted(wanted - seen):
            homes = [file for file in files if module.rpartition(".")[2] in ("", file.stem)]
            with suppress(InputError):
                parts += (
                    map(_statements, homes)
                    if name == "*"
                    else [find_answers(name, homes)[0].statements]
                )
        seen |= wanted


def _statements(file: Path) -> list[Statement]:
    with suppress(InputError):
        return Work(file).with_experiments
    return []
