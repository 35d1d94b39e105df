"""The course's website, served on loopback: for tests and the benchmark."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from playwright.sync_api import Page

from tools.browser import command, wait_for_kernel

IS_DONE = """() => {
    const panel = window.jupyterapp.shell.currentWidget;
    const prompts = [...panel.node.querySelectorAll(".jp-InputPrompt")];
    return panel.sessionContext.session?.kernel?.status === "idle"
        && !prompts.some((prompt) => prompt.textContent.includes("*"));
}"""


class Host(NamedTuple):
    url: str
    sent: list[Path]  # each file that was asked for

    def megabytes(self) -> float:
        return sum(file.stat().st_size for file in set(self.sent) if file.is_file()) / 1e6


@contextmanager
def serving(folder: Path, megabits: float = 0) -> Iterator[Host]:
    """`megabits` limits the speed of all its connections together, for each second."""
    sent: list[Path] = []
    line = threading.Lock()

    class Handler(SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            with suppress(ConnectionError):
                while chunk := source.read(2**15):
                    with line:
                        time.sleep(megabits and len(chunk) * 8 / (megabits * 1e6))
                    outputfile.write(chunk)

        def log_request(self, *_: Any) -> None:
            sent.append(Path(self.translate_path(self.path)))

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(f"http://127.0.0.1:{server.server_port}", sent)
        finally:
            server.shutdown()


def notebook_of(sources: list[str]) -> Any:
    kernel = {"kernelspec": {"name": "python", "display_name": "Python"}}
    cells = list(map(nbformat.v4.new_code_cell, sources))
    return json.loads(json.dumps(nbformat.v4.new_notebook(cells=cells, metadata=kernel)))


def store(page: Page, name: str, notebook: Any) -> None:
    """Put a notebook, or the sources of its cells, in the browser's storage."""
    content = notebook_of(notebook) if isinstance(notebook, list) else notebook
    model = {"type": "notebook", "format": "json", "content": content}
    script = "([name, model]) => window.jupyterapp.serviceManager.contents.save(name, model)"
    page.evaluate(script, [name, model])


def open_notebook(page: Page, name: str) -> None:
    command(page, "docmanager:open", path=name)
    wait_for_kernel(page)


def run_first_cell(page: Page) -> None:
    """As soon as it can be read."""
    page.locator(".jp-CodeCell .cm-content").first.click(timeout=90_000)
    page.keyboard.press("Shift+Enter")


def run_all(page: Page, seconds: float = 300) -> list[dict[str, Any]]:
    """Gives the notebook's code cells, with their outputs."""
    command(page, "notebook:run-all-cells")
    page.wait_for_function(IS_DONE, timeout=seconds * 1000)
    cells = page.evaluate("window.jupyterapp.shell.currentWidget.context.model.toJSON().cells")
    return [cell for cell in cells if cell["cell_type"] == "code"]
