"""Make the learner copies from notebooks/solutions/, and store fresh outputs in both.

python -m tools.build_lessons [--check] [NUMBER ...]
"""

import argparse
import copy
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)
HIDDEN_TESTS = re.compile(r"### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS\n", re.DOTALL)
BLANK = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def learner_copy(solutions: Any) -> Any:
    notebook = copy.deepcopy(solutions)
    for cell in notebook.cells:
        cell.source = HIDDEN_TESTS.sub("", SOLUTION.sub(BLANK, cell.source))
        if re.search("### (BEGIN|END)", cell.source):
            sys.exit(f"Cell {cell.id} has a BEGIN or END marker without its partner.")
    return notebook


def run_and_save(notebook: Any, path: Path) -> None:
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            _keep_only_stills(output.get("data", {}))
    nbformat.write(notebook, path)


def _keep_only_stills(data: dict[str, str]) -> None:
    """Drop the live widget, which would say "model not found", and pictures stored twice."""
    data.pop("application/vnd.jupyter.widget-view+json", None)
    page = data.get("text/html", "")
    if "chesskit-stand-in" in page:
        data["text/html"] = re.sub('base64,[^"]*', "base64,", page)
    elif "<img" in page:
        del data["image/png"]


def drifted(notebooks: Path = NOTEBOOKS) -> list[str]:
    """The learner files that are not what the solutions would make."""

    def cells(notebook: Any) -> list[object]:
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    def data(folder: Path) -> dict[str, object]:
        return {f"data/{path.name}": path.read_bytes() for path in folder.glob("data/*.*")}

    authored = notebooks / "solutions"
    wanted = data(authored) | {
        p.name: cells(learner_copy(read(p))) for p in authored.glob("*.ipynb")
    }
    found = data(notebooks) | {p.name: cells(read(p)) for p in notebooks.glob("*.ipynb")}
    return sorted(name for name in wanted | found if wanted.get(name) != found.get(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only report drift")
    parser.add_argument("numbers", nargs="*", help="lessons to build, such as 03; default: all")
    arguments = parser.parse_args()
    if not arguments.check:
        shutil.copytree(NOTEBOOKS / "solutions/data", NOTEBOOKS / "data", dirs_exist_ok=True)
        for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb")):
            if path.name.startswith(tuple(arguments.numbers) or ""):
                print(path.name, flush=True)
                run_and_save(read(path), path)
                run_and_save(learner_copy(read(path)), NOTEBOOKS / path.name)
    if names := drifted():
        sys.exit(
            f"Out of date: {', '.join(names)}. Edit notebooks/solutions/ and run make lessons."
        )


if __name__ == "__main__":
    main()
