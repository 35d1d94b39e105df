"""Writing the site. JupyterLite builds it, set up so that it loads nothing from other hosts."""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path
from tempfile import gettempdir

import matplotlib
from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)

from chesskit.files import replacing, sweep_up, write_files
from chesskit.html import asset, render
from chesskit.teaching.course.course import Course
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.site import supplies
from chesskit.teaching.site.bundle import write_python
from chesskit.teaching.workspace.update import fresh_copy
from chesskit.wording import InputError, file_label

OURS = ".chesskit-site.json"  # lists the files that we wrote, which a later build may replace
EXTENSIONS = [PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
FRONT_PAGE = "await import('./config-utils.js');"
LICENSES = {"text": "Licenses of this site", "url": "../licenses.html", "newBrowserTab": True}
SETTINGS = {
    # Save every five seconds, so that closing a tab loses little, even in cells that have not run.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5},
    # Closing a lesson shuts its Python down, since a phone has memory for only a few.
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
    "@jupyterlab/mainmenu-extension:plugin": {
        "menus": [{"id": "jp-mainmenu-help", "items": [{"command": "help:open", "args": LICENSES}]}]
    },
}
# JupyterLite would try to install these, though python.mjs has them already.
PREINSTALLED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
NPM = "https://www.npmjs.com/package"  # linked for packages that ship no license text
LICENSE_FILE = re.compile(r"(?i)\.dist-info/.*(licen[cs]e|copying)[^/]*$")
PYODIDE = f"""Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/

It is passed on unchanged, but for compression. Its source, with the licenses of Emscripten and the
C libraries that are built into it, is at https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION}"""
PYTHON = f"""PSF License: https://docs.python.org/{PYODIDE_PYTHON_VERSION}/license.html

Part of its standard library is passed on in compiled form.

"""


def build_site(course: Course, out: Path) -> None:
    replaceable = _made_earlier(out)
    try:
        with temporary_folder() as scratch:
            _write_site(course, scratch, scratch / "site")
            _replace(out, replaceable, scratch / "site")
    except OSError as error:
        raise InputError(
            f"The site could not be built: {error.strerror}. It needs about 200 MB in the folder "
            f"for temporary files, {gettempdir()}. Nothing was replaced."
        ) from None


def _write_site(course: Course, scratch: Path, site: Path) -> None:
    supplies.fetched()
    _write_source(course, scratch / "source")
    words: list[str | Path] = [sys.executable, "-m", "jupyterlite_core", "build"]
    words += ["--output-dir", site, "--no-sourcemaps", "--no-unused-shared-packages"]
    supplies.run(words, scratch / "source", "JupyterLite could not build the site.")
    [worker] = site.glob("extensions/**/comlink.worker.*.js")
    write_python(course, scratch / "python", site / "python", worker.relative_to(site).as_posix())
    _edit_pages(course, site)
    (site / "licenses.html").write_text(_licenses_page(course.settings.title, site), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out the names that start with _


def _edit_pages(course: Course, site: Path) -> None:
    """Add our scripts to JupyterLite's pages, so the site opens where the learner left off."""
    resumed = json.dumps([lesson.file for lesson in course.lessons if lesson.exercises])
    names = f"const RESUMED = {resumed}, FIRST = {json.dumps(course.lessons[0].file)};\n"
    names = names.replace("<", "\\u003c") + asset(__package__, "left_off.js")
    _edit(site / "index.html", FRONT_PAGE, f"{names}openWhereLeftOff();")
    script = names + asset(__package__, "spare_kernel.js", "small_screen.js", "page.js")
    style = f"<style>{asset(__package__, 'page.css')}</style>"
    _edit(site / "lab/index.html", "</body>", f"{style}<script>{{{script}}}</script></body>")
    shutil.copy(site / "icon-120x120.png", site / "lab/favicon.ico")  # the original is 300 kB


def _made_earlier(out: Path) -> list[str]:
    sweep_up(out)
    if (out / OURS).is_file():
        ours = json.loads((out / OURS).read_bytes())
        return [path.name for path in out.iterdir() if path.name in ours]
    if out.is_file() or any(path.name != ".git" for path in out.glob("*")):
        raise InputError(
            f"{file_label(out)} holds files that are no site of mine; name a new folder."
        )
    return []


def _write_source(course: Course, source: Path) -> None:
    for name, path in course.files(solutions=False).items():
        is_a_lesson = name.suffix == ".ipynb"
        content = json.dumps(fresh_copy(path)).encode() if is_a_lesson else path.read_bytes()
        write_files(source / "files", {name: content})
    kernel = {
        "pyodideUrl": "./python/python.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PREINSTALLED},
    }
    page = {
        "appName": course.settings.title,
        "exposeAppInBrowser": True,  # for the buttons below ck.progress()
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "settingsOverrides": SETTINGS,
        "disabledExtensions": ["@jupyterlab/apputils-extension:splash"],
    }
    extensions = [str(supplies.extension(name)) for name in EXTENSIONS]
    build = {"apps": ["lab"], "ignore_sys_prefix": True, "federated_extensions": extensions}
    configs = {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        # On a slow processor, the loading animation would itself delay the start.
        "lab/jupyter-lite.json": {"jupyter-config-data": {"showLoadingIndicator": False}},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }
    write_files(source, {Path(name): json.dumps(configs[name]).encode() for name in configs})


def _edit(page: Path, old: str, new: str) -> None:
    text = page.read_text(encoding="utf-8")
    assert old in text
    page.write_text(text.replace(old, new), encoding="utf-8")


def _replace(out: Path, replaceable: list[str], site: Path) -> None:
    """Move the new site into `out`, keeping files that the owner added, such as .git or CNAME."""
    names = sorted(path.name for path in site.iterdir())
    with replacing(out, obsolete=replaceable) as new:
        (new / OURS).write_text(json.dumps(names), encoding="utf-8")
        # copytree would go on after a full disk, and list every file in its error.
        for path in filter(Path.is_file, site.rglob("*")):
            write_files(new, {path.relative_to(site): path.read_bytes()})


def _licenses_page(title: str, site: Path) -> str:
    """List the third-party software that the site includes, with each license."""
    font = Path(matplotlib.get_data_path(), "fonts/ttf/LICENSE_DEJAVU")
    ours = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")  # any version's text will do
    wheels = distributions(path=[str(wheel) for wheel in supplies.wheels()])
    lite = map(distribution, ["jupyterlite-core", "jupyterlite-pyodide-kernel"])
    groups = {
        "Python": [
            (f"Pyodide {PYODIDE_VERSION}", PYODIDE),
            (f"CPython {PYODIDE_PYTHON_VERSION}", PYTHON + _text_of(ours)),
        ],
        "Python libraries": map(_license_of, [*wheels, distribution("markupsafe")]),
        "The chess pieces": [("DejaVu Sans", _text_of(font))],
        "JupyterLite": map(_license_of, lite),
        "Scripts and fonts in the page": sorted(set(_scripts(site))),
    }
    return render(__package__, "licenses.html", title=title, groups=groups)


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""


def _license_of(package: Distribution) -> tuple[str, str]:
    files = [file for file in package.files or () if LICENSE_FILE.search(file.as_posix())]
    text = b"\n\n".join(file.read_binary() for file in files).decode(errors="replace")
    return f"{package.name} {package.version}", text


def _scripts(site: Path) -> Iterator[tuple[str, str]]:
    """Read the lists of bundled packages that JupyterLab and its extensions provide."""
    for listing in site.rglob("third-party-licenses.json"):
        for each in json.loads(listing.read_bytes())["packages"]:
            text = each["extractedText"] or f"{each['licenseId']}: see {NPM}/{each['name']}"
            yield f"{each['name']} {each['versionInfo']}", text
