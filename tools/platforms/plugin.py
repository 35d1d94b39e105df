"""A pytest plugin that leaves out what a platform can't do."""

import re
import sys
from collections.abc import Generator

import pytest

NOT_IN_PYODIDE = re.compile(
    "does not support processes|can't start new thread"
    "|No module named '(IPython|PIL|anywidget|ipywidgets|matplotlib|nbformat|numpy)'"
)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "browser: opens a browser")


def pytest_itemcollected(item: pytest.Item) -> None:
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call() -> Generator[None]:
    try:
        yield
    except (Exception, pytest.fail.Exception) as error:
        lack = NOT_IN_PYODIDE.search(f"{error} {error.__context__}")
        if lack and sys.platform == "emscripten":
            pytest.skip(f"Pyodide: {lack[0]}")
        raise
