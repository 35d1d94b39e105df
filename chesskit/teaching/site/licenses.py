"""The page that lists the third-party software that the site includes, with each license."""

import json
import re
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

import matplotlib
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from chesskit.html import render
from chesskit.teaching.site import supplies

NPM = "https://www.npmjs.com/package"  # linked for packages that ship no license text
LICENSE_FILE = re.compile(r"(?i)\.dist-info/.*(licen[cs]e|copying)[^/]*$")
PYODIDE = f"""Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/

It is passed on unchanged, but for compression. Its source, with the licenses of Emscripten and the
C libraries that are built into it, is at https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION}"""
PYTHON = f"""PSF License: https://docs.python.org/{PYODIDE_PYTHON_VERSION}/license.html

Part of its standard library is passed on in compiled form.

"""


class Work(NamedTuple):
    name: str
    text: str


def licenses_page(title: str, site: Path) -> str:
    font = Path(matplotlib.get_data_path(), "fonts/ttf/LICENSE_DEJAVU")
    ours = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")  # any version's text will do
    groups = {
        "Python": [
            Work(f"Pyodide {PYODIDE_VERSION}", PYODIDE),
            Work(f"CPython {PYODIDE_PYTHON_VERSION}", PYTHON + _text_of(ours)),
        ],
        "Python libraries": [*map(_of_wheel, supplies.wheels()), _installed("markupsafe")],
        "The chess pieces": [Work("DejaVu Sans", _text_of(font))],
        "JupyterLite": [_installed("jupyterlite-core"), _installed("jupyterlite-pyodide-kernel")],
        "Scripts and fonts in the page": sorted(set(_scripts(site))),
    }
    return render(__package__, "licenses.html", title=title, groups=groups)


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def _of_wheel(wheel: Path) -> Work:
    with zipfile.ZipFile(wheel) as archive:
        texts = [archive.read(name) for name in archive.namelist() if LICENSE_FILE.search(name)]
    return Work(" ".join(wheel.name.split("-")[:2]), b"\n\n".join(texts).decode(errors="replace"))


def _installed(name: str) -> Work:
    package = distribution(name)
    files = [file for file in package.files or () if LICENSE_FILE.search(file.as_posix())]
    return Work(f"{name} {package.version}", "\n\n".join(file.read_text() for file in files))


def _scripts(site: Path) -> Iterator[Work]:
    """Read the lists of bundled packages that JupyterLab and its extensions provide."""
    for listing in site.rglob("third-party-licenses.json"):
        for each in json.loads(listing.read_bytes())["packages"]:
            name = f"{each['name']} {each['versionInfo']}"
            yield Work(
                name, each["extractedText"] or f"{each['licenseId']}: see {NPM}/{each['name']}"
            )
