"""The site's Python: Pyodide, the libraries and chesskit, made small and quick to start."""

import gzip
import io
import json
import shutil
import zipfile
from hashlib import sha256
from pathlib import Path

import markupsafe

from chesskit.files import write_files
from chesskit.html import asset
from chesskit.teaching.checker.subject import subject
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.notebook_file import read_notebook
from chesskit.teaching.isolation.members import file_names
from chesskit.teaching.site import supplies
from chesskit.teaching.workspace.folder import BUILT_IN, PACKAGE, SITE_COURSE, SITE_EDITION

COMPILE_AHEAD = Path(__file__).with_name("compile_ahead.mjs")
NOT_FOR_LEARNERS = {"building", "grading", "site"}
# In these folders we keep only the modules that a kernel imported, to save space.
ONLY_IF_IMPORTED = ["pygments/lexers", "pygments/styles", "pygments/formatters", "IPython/terminal"]
# These are left out of the bundle. The page has its own copy of the widgets' scripts.
NOT_FOR_PYTHON = ["*.data", "anywidget/*extension", "*.dist-info/RECORD", "**/tests"]


def write_python(course: Course, work: Path, out: Path, lites_worker: str) -> None:
    """Write the site's Python into `out`. `work` is an empty folder for intermediate files."""
    runtime, stdlib, libraries = supplies.fetched(), work / "stdlib", work / "libraries"
    shutil.unpack_archive(runtime / "python_stdlib.zip", stdlib)
    for wheel in supplies.wheels():
        shutil.unpack_archive(wheel, libraries, "zip")
    write_files(libraries, _our_files(course))
    cure = "Node.js could not run Pyodide. Install version 20 or newer."
    supplies.run([supplies.node_tool("node"), COMPILE_AHEAD, runtime, work], work, cure)
    _trim(libraries)
    large = {
        name: (runtime / name).read_bytes() for name in ["pyodide.asm.mjs", "pyodide.asm.wasm"]
    }
    large |= {"python_stdlib.zip": _zipped(stdlib), "libraries.zip": _zipped(libraries)}
    # Each file's name includes a digest, so that a browser never uses a stale cached copy.
    names = {name: f"{name}.{_digest(content)}.bin" for name, content in large.items()}
    write_files(out, {Path(names[name]): gzip.compress(large[name], mtime=0) for name in large})
    # Empty Pyodide's package list, which names hundreds of packages that the site doesn't have.
    lock = json.loads((runtime / supplies.LOCK).read_bytes()) | {"packages": {}}
    scripts = {
        "pyodide.mjs": (runtime / "pyodide.mjs").read_text(encoding="utf-8"),
        "python.mjs": f"const FILES = {json.dumps(names)};\nconst LOCK = {json.dumps(lock)};\n"
        + asset(__package__, "python.mjs"),
        "kernel.mjs": f'import "./python.mjs";\nimport "../{lites_worker}";\n',
    }
    write_files(out, {Path(name): text.encode() for name, text in scripts.items()})


def _our_files(course: Course) -> dict[Path, bytes]:
    sources = {Path("chesskit"): PACKAGE, Path("chesskit/notebooks"): BUILT_IN}
    if course.folder != BUILT_IN:
        sources[Path("chesskit", SITE_COURSE.name)] = course.folder
    files = {Path("warm_up.py"): asset(__package__, "warm_up.py").encode()}
    for prefix, source in sources.items():
        for name in sorted(file_names(source)):
            if source != PACKAGE or NOT_FOR_LEARNERS.isdisjoint(name.parts):
                files[prefix / name] = _without_outputs(source / name)
    # markupsafe has no pure-Python wheel, but its .py files work without the compiled part.
    for path in Path(markupsafe.__file__).parent.glob("*.py"):
        files[Path("markupsafe", path.name)] = path.read_bytes()
    files |= {Path("chesskit", name): each for name, each in subject().drawn_ahead().items()}
    edition = _digest(b"".join(files.values()))
    return files | {Path("chesskit", SITE_EDITION.name): edition.encode()}


def _without_outputs(path: Path) -> bytes:
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = read_notebook(path)
    for cell in (cell for cell in notebook["cells"] if "outputs" in cell):
        cell["outputs"] = []
    return json.dumps(notebook).encode()


def _trim(libraries: Path) -> None:
    for pattern in [*NOT_FOR_PYTHON, *(f"{folder}/*.py" for folder in ONLY_IF_IMPORTED)]:
        for path in list(libraries.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _zipped(folder: Path) -> bytes:
    """Zip a folder without compression. The browser gunzips it far faster than Python could."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.writestr(
                zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes()
            )
    return content.getvalue()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:10]
