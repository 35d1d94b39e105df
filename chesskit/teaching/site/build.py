"""Writing the site. JupyterLite does the work, and is told to ask no other host for anything."""

import json
import shutil
import sys
from pathlib import Path
from urllib.parse import quote

from jupyter_core.paths import jupyter_path
from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_NPM_NAME, PYODIDE_KERNEL_PLUGIN_ID

from chesskit.files import replacing, sweep_up
from chesskit.html import asset
from chesskit.teaching.course.course import Course
from chesskit.teaching.course.update import fresh_copy
from chesskit.teaching.isolation.scratch import temporary_folder
from chesskit.teaching.site import supplies
from chesskit.wording import InputError, file_label

OURS = ".chesskit-site.json"  # the names in the folder that a later build may replace
EXTENSIONS = [PYODIDE_KERNEL_NPM_NAME, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
FRONT_PAGE = "await import('./config-utils.js');"
SETTINGS = {
    # A closed tab then loses seconds of work, and not minutes.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 10},
}


def build_site(course: Course, out: Path) -> None:
    replaceable = _made_earlier(out)
    with temporary_folder() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        packages = supplies.install(course, Path(scratch, "pyodide"))
        _write_source(course, source, packages)
        words: list[str | Path] = [sys.executable, "-m", "jupyterlite_core", "build"]
        words += ["--output-dir", site, "--no-sourcemaps", "--no-unused-shared-packages"]
        supplies.run(words, source, "JupyterLite could not build the site.")
        shutil.move(Path(scratch, "pyodide"), site)
        jump = f"location.replace('./lab/index.html?path={quote(course.lessons[0].file)}');"
        _edit(site / "index.html", FRONT_PAGE, jump)
        style = f"<style>{asset(__package__, 'page.css')}</style>"
        _edit(site / "lab/index.html", "</head>", f"{style}</head>")
        (site / ".nojekyll").touch()  # or GitHub Pages leaves out the names that start with _
        _replace(out, replaceable, site)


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


def _write_source(course: Course, source: Path, packages: list[str]) -> None:
    for name, path in course.files(solutions=False).items():
        (copy := source / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        is_a_lesson = name.suffix == ".ipynb"
        copy.write_bytes(
            json.dumps(fresh_copy(path)).encode() if is_a_lesson else path.read_bytes()
        )
    kernel = {
        "pyodideUrl": "./pyodide/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": packages},
    }
    page = {
        "appName": course.settings.title,
        "exposeAppInBrowser": True,  # for the buttons below ck.progress()
        "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        "settingsOverrides": SETTINGS,
    }
    extensions = list(map(_extension, EXTENSIONS))
    build = {"apps": ["lab"], "ignore_sys_prefix": True, "federated_extensions": extensions}
    for file, value in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (source / file).write_text(json.dumps(value), encoding="utf-8")


def _extension(name: str) -> str:
    for home in jupyter_path("labextensions"):
        if (folder := Path(home, name)).is_dir():
            return str(folder)
    raise InputError(f"Jupyter can't find its extension {name}; install chesskit[site] again.")


def _edit(page: Path, old: str, new: str) -> None:
    text = page.read_text(encoding="utf-8")
    assert old in text
    page.write_text(text.replace(old, new), encoding="utf-8")


def _replace(out: Path, replaceable: list[str], site: Path) -> None:
    """What the owner has added, such as .git or CNAME, stays."""
    names = sorted(path.name for path in site.iterdir())
    with replacing(out, obsolete=replaceable) as new:
        (new / OURS).write_text(json.dumps(names), encoding="utf-8")
        for name in names:
            shutil.move(site / name, new)
