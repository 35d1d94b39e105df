import io
import sqlite3
import sys

import pytest
from hypothesis import settings

from chesskit.cli.main import main
from tests.support import state_of

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_jupyter_data(tmp_path_factory):
    """Copying the lessons signs them, which must not touch the developer's own Jupyter."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(tmp_path_factory.mktemp("jupyter")))
        yield


@pytest.fixture
def terminal(monkeypatch, capsys):
    """Run a command with typed input; gives its status, stdout and stderr."""

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main([str(word) for word in words])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def unharmed(tmp_path_factory, monkeypatch):
    """A learner's folder to run answers in. The test fails if a file in or beside it changes."""
    home = tmp_path_factory.mktemp("learner")
    for name in ("lessons/data/pieces.txt", "lessons/notes.txt", "private/secret.md"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("pineapple" if "secret" in name else "King, black, c, 5\n")
    with sqlite3.connect(home / "lessons/games.db") as database:
        database.execute("create table games (moves)")
    database.close()
    monkeypatch.chdir(home / "lessons")
    before = state_of(home)
    yield home
    assert state_of(home) == before
