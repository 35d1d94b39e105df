"""Python for the browser: Pyodide from npm, pure wheels from pip, and a wheel of chesskit."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

import markupsafe
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from platformdirs import user_cache_path

from chesskit.drawing import mosaic, tiles
from chesskit.teaching.course import extension
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.folder import BUILT_IN, PACKAGE, SITE_COURSE
from chesskit.teaching.course.notebook_file import read_notebook
from chesskit.teaching.isolation.members import file_names
from chesskit.wording import InputError

WHEELS = """
    asttokens==3.0.2 comm==0.2.3 decorator==5.2.1 executing==2.3.0 ipython==9.12.0
    ipython-pygments-lexers==1.2.0 jedi==0.19.2 jinja2==3.1.6 lazy-loader==0.6
    matplotlib-inline==0.2.1 micropip==0.11.1 packaging==26.4 parso==0.8.6 prompt-toolkit==3.0.52
    psygnal==0.17.0 pure-eval==0.2.4 pygments==2.20.0 stack-data==0.6.3 traitlets==5.14.3
    typing-extensions==4.16.0 wcwidth==0.9.6
""".split()  # noqa: SIM905
# These must match the scripts in the page, which come from this environment.
WIDGETS = ["anywidget", "ipywidgets"]
RUNTIME = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
LOCK = "pyodide-lock.json"
NOT_FOR_LEARNERS = {"building", "grading", "site"}
KERNEL_CONFIG = f"c.InteractiveShellApp.extensions = [{extension.__name__!r}]\n"


def run(words: list[str | Path], folder: Path, cure: str) -> None:
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = "\n".join((done.stderr or done.stdout).strip().splitlines()[-6:])
        raise InputError(f"{last}\n{cure}")


def fetched() -> Path:
    """The folder of all that is downloaded. It is only ever there whole."""
    wanted = [*WHEELS, *(f"{name}=={version(name)}" for name in WIDGETS)]
    digest = sha256(str([PYODIDE_VERSION, wanted]).encode()).hexdigest()[:12]
    if (cache := user_cache_path("chesskit") / f"site-{digest}").exists():
        return cache
    if not (npm := shutil.which("npm")):
        raise InputError("Pyodide is fetched with npm, which was not found. Install Node.js.")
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


def install(course: Course, folder: Path) -> list[str]:
    """Put it all in a folder of the site. Gives the packages' names."""
    shutil.copytree(fetched(), folder)
    _write_wheel(_our_files(course), folder)
    packages = {}
    for wheel in sorted(folder.glob("*.whl")):
        name, number = (part.replace("_", "-") for part in wheel.name.split("-")[:2])
        packages[name] = {
            "name": name,
            "version": number,
            "file_name": wheel.name,
            "sha256": sha256(wheel.read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": [],
        }
    # Pyodide's own list names hundreds of packages that the site doesn't have.
    lock = json.loads((folder / LOCK).read_bytes()) | {"packages": packages}
    (folder / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return list(packages)


def _our_files(course: Course) -> dict[str, bytes]:
    homes = {"chesskit": PACKAGE, "chesskit/notebooks": BUILT_IN}
    homes |= {f"chesskit/{SITE_COURSE.name}": course.folder} if course.folder != BUILT_IN else {}
    files = {}
    for prefix, home in homes.items():
        for name in sorted(file_names(home)):
            if home != PACKAGE or NOT_FOR_LEARNERS.isdisjoint(name.parts):
                files[f"{prefix}/{name.as_posix()}"] = _without_outputs(home / name)
    # markupsafe has no pure wheel, but does without its compiled part.
    for path in Path(markupsafe.__file__).parent.glob("*.py"):
        files[f"markupsafe/{path.name}"] = path.read_bytes()
    every = [*tiles.BOARDS, *tiles.TILED_MARKS, *ascii_letters]
    drawn = json.dumps({tile: mosaic.tile_svg(tile) for tile in every})
    return files | {f"chesskit/drawing/{mosaic.DRAWN_AHEAD.name}": drawn.encode()}


def _without_outputs(path: Path) -> bytes:
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = read_notebook(path)
    for cell in (cell for cell in notebook["cells"] if "outputs" in cell):
        cell["outputs"] = []
    return json.dumps(notebook).encode()


def _write_wheel(files: dict[str, bytes], folder: Path) -> None:
    """Its version is a digest, so that no browser keeps an older one."""
    number = int(sha256(ascii(files).encode()).hexdigest()[:10], 16)
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: chesskit\nVersion: {number}\n",
        "RECORD": "",
    }
    path = folder / f"chesskit-{number}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
        wheel.writestr(f"chesskit-{number}.data/data/etc/ipython/ipython_config.py", KERNEL_CONFIG)
        for name, text in about.items():
            wheel.writestr(f"chesskit-{number}.dist-info/{name}", text)
