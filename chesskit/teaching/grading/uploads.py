"""The marks in the forms that Canvas, Moodle and Gradescope take."""

import io
import json
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from chesskit.teaching.grading.gradebook import Entry
from chesskit.teaching.grading.pages import feedback_page
from chesskit.teaching.grading.roster import MOODLE, POINTS_POSSIBLE, Roster
from chesskit.teaching.grading.rubric import Row, Rubric
from chesskit.teaching.grading.sheet import Line
from chesskit.teaching.grading.tables import as_csv, as_number, number_in
from chesskit.teaching.isolation.copying import safe_name
from chesskit.wording import InputError, file_label, listing, plural, quote, unknown

ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # Canvas adds its id to the title
TEAM = "Your team"
# These are the file types that feedback can be written as, with the prefix for each line.
FORMS = {
    ".ipynb": "",
    ".zip": "",
    ".html": "",
    ".txt": "",
    ".md": "    ",
    ".py": "# ",
    ".java": "// ",
}


def grade_column(roster: Roster, title: str | None) -> int | None:
    """Find the index of the column to fill. A plain list of names has none."""
    header, label = roster.table[0], file_label(roster.file)
    if not roster.lms and title is None:
        return None
    titles = [ASSIGNMENT.fullmatch(each) for each in header]
    assignments = {at: match[1] for at, match in enumerate(titles) if match}
    found = list(assignments)
    if title := title or ("Grade" if roster.lms == MOODLE else None):
        names = [(each.lower(), assignments.get(at, "").lower()) for at, each in enumerate(header)]
        found = [at for at, both in enumerate(names) if title.strip().lower() in both]
    if len(found) == 1:
        return found[0]
    if found:
        choices = listing([quote(header[at]) for at in found], "or")
        raise InputError(f"{label} has several columns that I could fill. Give --column {choices}.")
    if title and (assignments or not roster.lms):
        raise unknown(title, f"column of {label}", assignments.values() or header)
    raise InputError(
        f"{label} has no column for these marks. Create the assignment, and export again."
    )


def other_maximum(roster: Roster, column: int, total: float) -> Iterator[str]:
    header, *rows = roster.table
    first = {title.lower(): cell for title, cell in zip(header, rows[0], strict=False)}
    if roster.lms == MOODLE and "scale" in first:
        yield "Warning: Moodle grades this assignment on a scale of words, and won't take points."
    most = next((row[column] for row in rows if POINTS_POSSIBLE in row[0]), "")
    most = first.get("maximum grade", most)
    if (number := number_in(most)) is not None and as_number(number) != as_number(total):
        yield (
            f"Warning: {quote(header[column])} is out of {as_number(number)}, but these marks are "
            f"out of {as_number(total)}. They are not scaled; a rubric can make the two agree."
        )


def upload(roster: Roster, column: int, entries: list[Entry]) -> tuple[bytes, list[str]]:
    """Make upload.csv and notes on it. An unfinished total is left out, as it would look low."""
    table, filled = [list(row) for row in roster.table], 0
    replaced, excused = list[str](), list[str]()
    for entry in entries:
        if (student := entry.enrolled) and entry.is_whole:
            old, new = table[student.row][column].strip(), as_number(entry.points)
            if old.upper() == "EX":
                excused.append(student.name)
                continue
            replaced += [student.name] if old and number_in(old) != number_in(new) else []
            for row in roster.rows_of(student):
                table[row][column] = new
            filled += 1
    summary = (
        f"upload.csv has the marks of {filled:,} of {plural(len(roster.students), 'student')}, "
        "and feedback.zip has the reports."
    )
    others = {"It replaces a grade of": replaced, "It leaves as excused": excused}
    notes = [f"{title}: {'; '.join(names)}" for title, names in others.items() if names]
    return as_csv(table), [summary, *notes]


def write_feedback(path: Path, roster: Roster, entries: list[Entry], rubric: Rubric) -> None:
    teams = defaultdict(list)
    for entry in (entry for entry in entries if entry.record.marks):
        teams[entry.record.code].append(entry)  # teammates have the same code file
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, *teammates in teams.values():
            record = entry.record
            if teammates:  # the team shares this file, so leave out anything personal
                entry = replace(entry, record=replace(record, student=TEAM), line=Line({}))
            if uploads := [name for name in record.uploads if Path(name).suffix.lower() in FORMS]:
                archive.writestr(max(uploads), _in_its_form(max(uploads), entry, rubric))
            elif roster.lms == MOODLE and entry.enrolled:
                name = safe_name(entry.enrolled.name).replace("_", " ")  # Moodle splits at _
                folder = f"{name}_{record.feedback_id or entry.enrolled.id}_assignsubmission_file_"
                archive.writestr(f"{folder}/feedback.html", feedback_page(entry, rubric))


def _in_its_form(name: str, entry: Entry, rubric: Rubric) -> bytes:
    """Write feedback in the file type of the student's upload, since Canvas reuses its name."""
    suffix, text = Path(name).suffix.lower(), as_text(entry, rubric)
    if suffix == ".html":
        return feedback_page(entry, rubric)
    if suffix == ".zip":
        with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("feedback.html", feedback_page(entry, rubric))
        return content.getvalue()
    if suffix == ".ipynb":
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    lines = text.replace("\\u", "\\ u").splitlines() if suffix == ".java" else text.splitlines()
    return "".join(f"{FORMS[suffix]}{line}\n" for line in lines).encode(errors="replace")


def _explanation(entry: Entry, row: Row) -> str:
    mark = entry.record.mark_for(row.name)
    if row.is_by_hand:
        return "This is marked by hand."
    if not mark.report:
        return mark.sentence
    return Path(mark.report).with_suffix(".txt").read_text(encoding="utf-8")


def as_text(entry: Entry, rubric: Rubric) -> str:
    """Write feedback as text: each row's points, then a report for each row that lost some."""
    lines = [f"{rubric.title}: {as_number(entry.points)} of {as_number(rubric.total)}"]
    reports: dict[str, None] = {}
    for row in rubric.rows:
        cell, text = entry.cells[row.name], _explanation(entry, row)
        lines.append(f"  {row.name}: {cell or 'not marked yet, out'} of {as_number(row.points)}")
        if cell and not row.is_by_hand and not entry.has_passed(row):
            reports[text if text.startswith(row.exercise) else f"{row.name}: {text}"] = None
    return "\n\n".join(["\n".join([*lines, *entry.remarks, *entry.flags]), *reports])


def gradescope_results(entry: Entry, rubric: Rubric) -> bytes:
    """Write Gradescope's results.json. A row that is left to the instructor gets no score."""
    tests = []
    for row in rubric.rows:
        text = _explanation(entry, row)
        test: dict[str, object] = {"name": row.name, "max_score": row.points, "output": text}
        if (score := number_in(entry.cells[row.name])) is not None:
            test |= {"score": score, "status": "passed" if entry.has_passed(row) else "failed"}
        tests.append(test)
    results = {
        "score": round(entry.points, 4),
        "output": "\n".join([*entry.remarks, *entry.flags]),
        "tests": tests,
    }
    return json.dumps(results, indent=2).encode()
