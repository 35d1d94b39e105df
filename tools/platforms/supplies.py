"""Installing what a platform needs. All but Debian's packages goes into .platforms/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent.parent
STORE = ROOT / ".platforms"


class Unavailable(Exception):
    """The platform could not be set up, so nothing is known about it."""


def run(*words: str | Path, **variables: str) -> str:
    """Run one step of an installation; gives what it printed."""
    try:
        done = subprocess.run(
            words,
            cwd=ROOT,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except FileNotFoundError:
        why = f"This needs {words[0]} on PATH; see docs/develop/platforms.md."
        raise Unavailable(why) from None
    if done.returncode:
        raise Unavailable(f"{' '.join(map(str, words))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def program(name: str, *packages: str) -> str:
    """The path of a program, which these packages of Debian's provide."""
    if not shutil.which(name):
        if not shutil.which("apt-get") or os.geteuid() != 0:
            raise Unavailable(f"This needs {name}: sudo apt install {' '.join(packages)}")
        run("apt-get", "update")
        install = ["apt-get", "install", "--yes", "--no-install-recommends", *packages]
        run(*install, DEBIAN_FRONTEND="noninteractive")
    return shutil.which(name) or name


def conda(name: str, *wanted: str) -> Path:
    """A folder that holds these packages from conda-forge."""
    folder = STORE / name
    receipt = folder / "wanted.txt"  # written last, so a broken download is tried again
    if not receipt.exists() or receipt.read_text(encoding="utf-8") != " ".join(wanted):
        shutil.rmtree(folder, ignore_errors=True)
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("micromamba", "create", "--yes", "--prefix", folder, *channel, *wanted)
        receipt.write_text(" ".join(wanted), encoding="utf-8")
    return folder


def uv(*words: str | Path) -> str:
    return run(sys.executable, "-m", "uv", *words)
