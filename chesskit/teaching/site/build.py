"""Writing the site. JupyterLite builds it, set up so that it loads nothing from other hosts."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import gettempdir

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from chesskit.files import replacing, sweep_up, write_files
from chesskit.html import asset
from chesskit.teaching.course.course import Course
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.site import supplies
from chesskit.teaching.site.bundle import write_python
from chesskit.teaching.site.licenses import licenses_page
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
    (site / "licenses.html").write_text(licenses_page(course.settings.title, site), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out the names that start with _


def _edit_pages(course: Course, site: Path) -> None:
    """Add our scripts to JupyterLite's pages, so the site opens where the learner left off."""
    resumed = json.dumps([lesson.file for lesson in course.lessons if lesson.exercises])
    names = f"const RESUMED = {resumed}, FIRST = {json.dumps(course.lessons[0].file)};\n"
    names = names.replace("<", "\\u003c") + asset(__package__, "left_off.js")
    _edit(site / "index.html", FRONT_PAGE, f"{names}openWhereLeftOff();")
    script = names + asset(__package__, "spare_kernel.js", "small_screen.js", "page.js")
    style = f"<style>{asset(__package__, 'page.css')}</style>"
    # On a slow processor, the loading animation would itself delay the start.
    _edit(
        site / "lab/jupyter-lite.json",
        '"showLoadingIndicator": true',
        '"showLoadingIndicator": false',
    )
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
        (copy := source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        is_a_lesson = name.suffix == ".ipynb"
        copy.write_bytes(
            json.dumps(fresh_copy(path)).encode() if is_a_lesson else path.read_bytes()
        )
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
    for file, value in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (source / file).write_text(json.dumps(value), encoding="utf-8")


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
