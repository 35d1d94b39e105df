import io
import sys

import pytest
from hypothesis import settings

from chesskit.cli.main import main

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
