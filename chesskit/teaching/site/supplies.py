"""Python for the browser: Pyodide from npm, and pure wheels from pip."""

import errno
import os
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from platformdirs import user_cache_path

from chesskit.teaching.site import INSTALL_THE_EXTRA
from chesskit.wording import InputError

WHEELS = """
    asttokens==3.0.2 comm==0.2.3 decorator==5.2.1 executing==2.3.0 ipython==9.12.0
    ipython-pygments-lexers==1.2.0 jinja2==3.1.6 lazy-loader==0.6 matplotlib-inline==0.2.1
    psygnal==0.17.0 pure-eval==0.2.4 pygments==2.20.0 stack-data==0.6.3 traitlets==5.14.3
    typing-extensions==4.16.0
""".split()  # noqa: SIM905
# These are pinned to the installed versions, since the page's widget scripts come from those.
WIDGETS = ["anywidget", "ipywidgets"]
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
LOCK = "pyodide-lock.json"
LONGEST_COMPLAINT = 600


def run(words: list[str | Path], folder: Path, cure: str) -> None:
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = "\n".join((done.stderr or done.stdout).strip().splitlines()[-6:])
        if os.strerror(errno.ENOSPC).lower() in (done.stderr + done.stdout).lower():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        raise InputError(f"{last[-LONGEST_COMPLAINT:]}\n{cure}")


def fetched() -> Path:
    """Download Pyodide and the wheels once, and return their cache folder. It is never partial."""
    wanted = [*WHEELS, *(f"{name}=={version(name)}" for name in WIDGETS)]
    digest = sha256(str([PYODIDE_VERSION, wanted]).encode()).hexdigest()[:12]
    if (cache := user_cache_path("chesskit") / f"site-{digest}").exists():
        return cache
    npm = node_tool("npm")
    print("Fetching Pyodide and the libraries, once.", flush=True)
    cache.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache.parent) as scratch:
        (new := Path(scratch, "new")).mkdir()
        cure = "{} could not fetch that. Check your connection and its settings, and try again."
        run([npm, "pack", f"pyodide@{PYODIDE_VERSION}"], Path(scratch), cure.format("npm"))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for name in [*RUNTIME, LOCK]:
                member = archive.extractfile(f"package/{name}")
                assert member
                (new / name).write_bytes(member.read())
        pure = [
            "--only-binary=:all:",
            "--platform=any",
            f"--python-version={PYODIDE_PYTHON_VERSION}",
        ]
        run(
            [sys.executable, "-m", "pip", "download", "--no-deps", *pure, *wanted],
            new,
            cure.format("pip"),
        )
        new.rename(cache)
    return cache


def wheels() -> list[Path]:
    """List the downloaded wheels, and JupyterLite's own wheels for its kernel."""
    lites = extension(PYODIDE_KERNEL_NPM_NAME) / "static/pypi"
    return sorted([*fetched().glob("*.whl"), *lites.glob("*kernel-*.whl")])


def extension(name: str) -> Path:
    for place in jupyter_path("labextensions"):
        if (folder := Path(place, name)).is_dir():
            return folder
    raise InputError(f"Jupyter can't find its extension {name}. {INSTALL_THE_EXTRA}")


def node_tool(name: str) -> str:
    if not (path := shutil.which(name)):
        raise InputError(f"A site is built with {name}, which was not found. Install Node.js.")
    return path
