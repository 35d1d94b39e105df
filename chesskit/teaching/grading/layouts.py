"""How each LMS names the files in its download. To read another LMS, add a row to LAYOUTS.

A pattern is tried on each part of every path, outermost first, so it must fit only what that LMS
writes. If a student's folder has an ordinary name, match something inside it, and find the owner in
`complete`. Add a download to test_layouts.py, and a row to docs/teach/marking.md.
"""

import re
from collections.abc import Callable
from itertools import product, takewhile
from typing import Any, NamedTuple

from chesskit.teaching.grading.roster import CANVAS, MOODLE
from chesskit.teaching.isolation.copying import text_of
from chesskit.teaching.isolation.members import Member

BLACKBOARD, BRIGHTSPACE, GRADESCOPE = "Blackboard", "Brightspace", "Gradescope"
UPLOAD = r"(?:(?:question_\d+_)?(?P<upload>\d+)_(?P<file>.+)|(?:text|link)\.html)"
ANONYMOUS = rf"(?P<late>LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{{5}}))_{UPLOAD}"
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
DATE = r"(?:[^\W\d]+\.? \d\d?,? \d{4}|\d\d? [^\W\d]+\.?,? \d{4}|\d{4}-\d\d-\d\d)"
TIME = r"\d\d?[:_]?\d\d(?: ?[AaPp][Mm])?"


class Owner(NamedTuple):
    """The student that a file belongs to, as read from the part of its path at `depth`."""

    depth: int
    name: str
    file: str = ""  # the file's original name, if the LMS put it in the same part
    lms: str = ""
    id: str = ""  # it is looked up only in a roster from the same LMS
    late: str = ""
    upload: str = ""  # a later upload has a larger number
    team: tuple[tuple[str, str], ...] = ()  # each member's name and id, if the download has them


Owners = dict[Member, Owner]


class Layout(NamedTuple):
    lms: str
    pattern: str  # for one part of a path; its groups are fields of Owner
    # This fills in what the pattern can't tell, and may read any file in the download.
    complete: Callable[[Owners, list[Member]], Owners] = lambda owners, members: owners


def _blackboard(owners: Owners, members: list[Member]) -> Owners:
    """Cut TITLE_USER down to the user. Either may hold a _, so the receipt decides if it can."""
    names = {owner.name for owner in owners.values()}
    words = zip(*(name.split("_")[:-1] for name in names), strict=False)
    title = "_".join(each[0] for each in takewhile(lambda each: len({*each}) == 1, words))
    users = {name: name.removeprefix(f"{title}_") for name in names}
    for member, owner in owners.items():
        receipt = "" if owner.file or member.size > 10**6 else text_of(member)
        if (user := re.match(r"\W*Name: .*\((.+)\)", receipt)) and owner.name.endswith(user[1]):
            users[owner.name] = user[1]
    return {
        member: owner._replace(name=users[owner.name], upload=owner.upload.replace("-", ""))
        for member, owner in owners.items()
    }


def _brightspace(owners: Owners, members: list[Member]) -> Owners:
    return {m: owner._replace(upload=_as_digits(owner.upload)) for m, owner in owners.items()}


def _as_digits(when: str) -> str:
    """Turn "Oct 9, 2026 203 PM" into "202610091403", which sorts by time."""
    date, hour, minute, half = re.findall(r"(?i)(.*?) (\d\d?)[:_]?(\d\d) ?([ap]m)?$", when)[0]
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    numbers = sorted(re.findall(r"\d+", date), key=len, reverse=True)
    month = [str(at) for at, name in enumerate(MONTHS, start=1) if name in date.lower()]
    parts = [numbers[0], *month[:1], *numbers[1:], str(hours), minute]
    return "".join(part.zfill(2) for part in parts)


def _gradescope(owners: Owners, members: list[Member]) -> Owners:
    """Read the submitters from Gradescope's YAML, by pattern since it is often not valid."""
    files = [each for each in members if each.parts[-1] == "submission_metadata.yml"]
    teams = {}
    for entry in re.split(r"(?m)^(?=submission_\d+:)", "\n".join(map(text_of, files))):
        people = re.search(r"(?m)^  :submitters:\s*\n((?:  [- ] .*\n?)*)", entry)
        each = re.split(r"(?m)^  - ", people[1])[1:] if people else []
        team = tuple(
            (_field("name", text), _field("sid", text) or _field("email", text)) for text in each
        )
        teams[entry.partition(":")[0]] = team
    return {
        member: owner._replace(team=teams.get(owner.name, ()))
        for member, owner in (owners.items() if files else ())
    }


def _field(name: str, text: str) -> str:
    value = "".join(re.findall(rf":{name}: *(.*)", text)[:1]).strip()
    return value[1:-1].replace("''", "'") if value.startswith(("'", '"')) else value


LAYOUTS = [
    # Ann Lee_7_assignsubmission_file/a.py. A team has its group's name and id, or no id.
    Layout(MOODLE, r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"),
    # Lab 2_alee_attempt_2026-10-01-14-03-22_a.py, beside a receipt that ends in -22.txt
    Layout(
        BLACKBOARD,
        r"(?P<name>.+?)_attempt_(?P<upload>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
        _blackboard,
    ),
    # 50121-88410 - Ann Lee - Oct 9, 2026 203 PM/a.py, or with " - " in place of the /
    Layout(
        BRIGHTSPACE,
        rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<upload>{DATE} {TIME})(?: - (?P<file>.+))?",
        _brightspace,
    ),
    # submission_456/a.py, beside submission_metadata.yml
    Layout(GRADESCOPE, r"(?P<name>submission_\d+)", _gradescope),
    Layout(CANVAS, ANONYMOUS),
    # leeann_LATE_11_501_a.py. A team has its group's name and one member's id.
    Layout(CANVAS, rf"(?P<name>.+?)(?P<late>_LATE|_late)?_(?P<id>\d+)_{UPLOAD}"),
]


def owners_by_layout(members: list[Member]) -> Owners:
    found: dict[Layout, Owners] = {layout: {} for layout in LAYOUTS}
    for member in members:
        for (depth, part), layout in product(enumerate(member.parts), LAYOUTS):
            if match := re.fullmatch(layout.pattern, part):
                fields: dict[str, Any] = match.groupdict("")
                found[layout][member] = Owner(depth, lms=layout.lms, **fields)
                break
    owners: Owners = {}
    for layout, its_own in found.items():
        owners |= layout.complete(its_own, members)
    return owners
