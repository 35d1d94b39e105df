"""python -m tools.platforms [PLATFORM...] [--tests PATH...] [pytest's options]"""

import os
import sys
from argparse import ArgumentParser
from subprocess import DEVNULL, PIPE, STDOUT, Popen

from tools.platforms.setups import PLATFORMS
from tools.platforms.supplies import ROOT, Unavailable

PYTEST_OPTIONS = ["-q", "-p", "tools.platforms.plugin", "-p", "no:cacheprovider"]


def try_on(name: str, tests: list[str], options: list[str]) -> tuple[str, str]:
    """The outcome, and the versions that it holds for."""
    print(f"\n== {name}: installing", flush=True)
    try:
        setup = PLATFORMS[name]()
    except Unavailable as error:
        print(error, file=sys.stderr)
        return "NOT RUN", "it could not be installed"
    print(f"== {name}: {setup.version}", flush=True)
    words = [*setup.command, *PYTEST_OPTIONS, *options, *(tests or setup.tests)]
    variables = {**os.environ, **setup.variables, "CHESSKIT_REQUIRE_BROWSER": "1"}
    variables.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process compiles every library anew
    # Through a pipe, since Python under wine can't start when its output is a file of Linux's.
    with Popen(words, cwd=ROOT, env=variables, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT) as child:
        while child.stdout and (news := os.read(child.stdout.fileno(), 4096)):
            sys.stdout.buffer.write(news)
            sys.stdout.flush()
    return "FAILED" if child.returncode else "passed", setup.version


def main() -> int:
    parser = ArgumentParser(description="Install other platforms, and run the tests on each.")
    parser.add_argument("names", metavar="PLATFORM", nargs="*", help=", ".join(PLATFORMS))
    parser.add_argument("--tests", metavar="PATH", nargs="+", default=[], help="only these")
    arguments, options = parser.parse_known_args()
    if unknown := [name for name in arguments.names if name not in PLATFORMS]:
        parser.error(f"{unknown[0]} is not a platform; choose from {', '.join(PLATFORMS)}")
    results = {
        name: try_on(name, arguments.tests, options) for name in arguments.names or PLATFORMS
    }
    print()
    for name, (outcome, version) in results.items():
        print(f"{name:<9}{outcome:<9}{version}")
    return int(any(outcome != "passed" for outcome, _ in results.values()))


if __name__ == "__main__":
    sys.exit(main())
