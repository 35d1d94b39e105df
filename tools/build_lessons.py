"""Make the learner copies from notebooks/solutions/, and store fresh outputs in the solutions.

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
# Code to mend or to put in order follows the solution, as comments that nbgrader leaves in place.
STARTER_MARK = re.compile(r"^( *)#: ", re.MULTILINE)
# Until this line is deleted, the exercise counts as not attempted.
NOT_BEGUN = r"\1raise NotImplementedError()  # Delete this line when you begin."


def read(path: Path) -> Any:
    return nbformat.read(path, as_version=4)


def learner_copy(solutions: Any) -> Any:
    """It has no outputs: it looks as unrun as it is, and gives no answer away."""
    notebook = copy.deepcopy(solutions)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        stub = NOT_BEGUN if STARTER_MARK.search(cell.source) else BLANK
        source = HIDDEN_TESTS.sub("", SOLUTION.sub(stub, cell.source))
        cell.source = STARTER_MARK.sub(r"\1", source)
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
        data.pop("image/png", None)


def drifted(notebooks: Path = NOTEBOOKS) -> list[str]:
    """The learner files that are not what the solutions would make."""

    def data(folder: Path) -> dict[str, object]:
        return {f"data/{path.name}": path.read_bytes() for path in folder.glob("data/*.*")}

    authored = notebooks / "solutions"
    wanted = data(authored) | {p.name: learner_copy(read(p)) for p in authored.glob("*.ipynb")}
    found = data(notebooks) | {p.name: read(p) for p in notebooks.glob("*.ipynb")}
    return sorted(name for name in wanted | found if wanted.get(name) != found.get(name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only report drift")
    parser.add_argument("numbers", nargs="*", help="such as 03 or 04a; default: all lessons")
    arguments = parser.parse_args()
    if not arguments.check:
        shutil.copytree(NOTEBOOKS / "solutions/data", NOTEBOOKS / "data", dirs_exist_ok=True)
        for path in sorted(NOTEBOOKS.glob("solutions/*.ipynb")):
            if not arguments.numbers or path.name.partition("_")[0] in arguments.numbers:
                print(path.name, flush=True)
                run_and_save(read(path), path)
                nbformat.write(learner_copy(read(path)), NOTEBOOKS / path.name)
    if names := drifted():
        sys.exit(
            f"Out of date: {', '.join(names)}. Edit notebooks/solutions/ and run make lessons."
        )


if __name__ == "__main__":
    main()
