import io
import sys

import pytest
from hypothesis import settings

from chesskit.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def terminal(monkeypatch, capsys):
    """Run a command with typed input; gives its status, stdout and stderr."""

    def run(*words, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main([str(word) for word in words])
        return (status, *capsys.readouterr())

    return run
