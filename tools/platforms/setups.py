"""Each function installs one platform, and says how pytest is started there."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tools.platforms.supplies import STORE, conda, program, run, uv

PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
# Later ones send a command that Firefox 153 and 157 don't know.
PLAYWRIGHT_FOR_FIREFOX = "playwright==1.63.*"
# wine 8 can't load what a recent Rust compiled.
PLAIN_HYPOTHESIS, OLD_RPDS = "hypothesis==6.140.*", "rpds-py==0.18.0"
# Asked for another process's processor time, wine 8 gives the asker's, so none ever looks idle.
NEED_PROCESSOR_TIME = [
    "test_process.py::test_each_reply_is_whole_before_the_next_line_is_typed[system]",
    "test_process.py::test_each_reply_is_whole_before_the_next_line_is_typed[silence]",
    "test_programs.py::test_any_command_gets_a_board_and_a_way_to_see_the_fault",
]
NO_BROWSER = ["-m", "not browser"]
NOTEBOOKS = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", "tests/nbval.cfg"]


class Setup(NamedTuple):
    version: str
    command: Sequence[str | Path]
    tests: Sequence[str] = ("tests",)
    variables: Mapping[str, str] = {}


def _environment(name: str, base: str | Path, *options: str) -> Path:
    """The Python of a new environment, with chesskit and what its tests need."""
    folder = STORE / "environments" / name
    uv("venv", "--clear", "--python", base, folder)
    uv("pip", "install", "--python", folder, "--editable", ".[test]", *options)
    return folder / "bin/python"


def _conda_python(version: str) -> Path:
    return conda(f"python-{version}", f"python={version}") / "bin/python"


def python(version: str) -> Setup:
    own = _environment(version, _conda_python(version))
    return Setup(run(own, "--version"), [own, "-m", "pytest", *NO_BROWSER])


def lowest() -> Setup:
    """Old widgets and an old JupyterLab fail in the page, so this one has the browser too."""
    program("chromium", "chromium")
    own = _environment("lowest", _conda_python(PYTHONS[0]), "--resolution", "lowest-direct")
    version = f"{run(own, '--version')}, JupyterLab {run(own, '-m', 'jupyterlab', '--version')}"
    return Setup(version, [own, "-m", "pytest", *NOTEBOOKS], ["tests", "notebooks"])


def firefox() -> Setup:
    browser = program("firefox-esr", "firefox-esr")
    own = _environment("firefox", sys.executable, "--editable", ".[site]", PLAYWRIGHT_FOR_FIREFOX)
    command = [str(own), "-m", "pytest", "-m", "browser"]
    return Setup(run(browser, "--version"), command, variables={"CHESSKIT_FIREFOX": browser})


def wine() -> Setup:
    wine = program("wine", "wine", "wine64")
    version = PYTHONS[0]  # 3.12 crashes wine 8
    home = conda("windows", "--platform", "win-64", f"python={version}")
    wanted = ["--editable", ".[test]", PLAIN_HYPOTHESIS, OLD_RPDS]
    target = ["--python-platform", "windows", "--python-version", version]
    uv("pip", "install", *target, "--target", home / "Lib/site-packages", *wanted)
    variables = {
        "WINEPREFIX": str(STORE / "wine"),
        "WINEPATH": f"{home};{home / 'Library/bin'}",
        "WINEDEBUG": "-all",
        # No prompt to download Mono and Gecko; and numpy needs Microsoft's own C library.
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
    }
    run(wine, "winecfg", "-v", "win10", **variables)
    own = [wine, str(home / "python.exe")]
    described = f"{run(*own, '--version', **variables)}, {run(wine, '--version', **variables)}"
    left_out = [f"--deselect=tests/teaching/programs/{test}" for test in NEED_PROCESSOR_TIME]
    return Setup(described, [*own, "-m", "pytest", *NO_BROWSER, *left_out], variables=variables)


PLATFORMS: dict[str, Callable[[], Setup]] = {
    **{version: partial(python, version) for version in PYTHONS},
    "lowest": lowest,
    "firefox": firefox,
    "wine": wine,
}
