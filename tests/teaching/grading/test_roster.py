import pytest

from chesskit.teaching.grading.roster import read_roster
from chesskit.wording import InputError

PLAIN = "Student,ID,Section\n{}\n"
NAMES = ["Doe, Zoë", "Roe, Al"]
ROWS = '  Points Possible,,\n"Doe, Zoë",1,A\n"Roe, Al",2,A\n"Student, Test",3,A'


@pytest.fixture
def read(tmp_path):
    def run(text, encoding="utf-8"):
        (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "roster.csv")

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN.format(ROWS),
        "sep=,\r\n" + PLAIN.format(ROWS).replace("\n", "\r\n"),
        "Python 1, autumn,\n,,\n" + PLAIN.format(ROWS),
        "Students,,\n" + PLAIN.format(ROWS),
        "sep=;\nName;Group\nDoe, Zoë;1\nRoe, Al;2",
        "Group\tFull name\n1\tDoe, Zoë\n2\tRoe, Al\n\n",
        "\nDoe, Zoë\r\n\r\n Roe, Al ",
        '"Doe, Zoë"\n"Roe, Al"',
        'Name\n"Doe, Zoë"\n"Roe, Al"',
        "Name\nDoe, Zoë\nRoe, Al",
    ],
)
def test_a_roster_as_people_save_it(read, text, encoding):
    assert [student.name for student in read(text, encoding).students] == NAMES


@pytest.mark.parametrize(
    ("text", "says"), [("Jane,Doe,17\nAl,Roe,18", "no header"), ("Name\n", "names nobody")]
)
def test_a_roster_that_is_unclear_is_refused(read, text, says):
    with pytest.raises(InputError, match=says):
        read(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("doezoe", "Zoë Doe"),
        ("Lab 2 - zoe_doe", "Zoë Doe"),
        ("zd17", "Zoë Doe"),
        ("zoe", None),
        ("roeal", None),
        ("zoe doe and al roe", None),
    ],
)
def test_a_hand_in_fits_one_student_or_none(read, text, name):
    roster = read("Name,Email\nZoë Doe,zd17@example.org\nAl Roe,\nAl Roe,")
    assert getattr(roster.find(text), "name", None) == name
