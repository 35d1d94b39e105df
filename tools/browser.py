"""A real JupyterLab on loopback, driven in Chromium: for tests, benchmarks and screenshots."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
OFFLINE += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}
# Holds back all that the page sends to the kernel, as the way to a class server does.
DELAY = """(delay) => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), delay) };
}"""


@dataclass
class Lab:
    folder: Path
    url: str
    token: str

    def api(self, path: str, method: str = "GET") -> Any:
        request = urllib.request.Request(
            f"{self.url}/api/{path}",
            headers={"Authorization": f"token {self.token}"},
            method=method,
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return json.loads(answer.read() or "null")

    def write(self, name: str, cells: Sequence[str]) -> None:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        code = [nbformat.v4.new_code_cell(source) for source in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), self.folder / name)

    def open(self, page: Page, name: str) -> None:
        page.goto(f"{self.url}/lab/tree/{name}?reset&token={self.token}")
        wait_for_kernel(page)

    def stop_kernels(self) -> None:
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.status === "idle" && kernel.connectionStatus === "connected"
                && !document.querySelector("#jupyterlab-splash");
        }""",
        timeout=90_000,
    )


def command(page: Page, name: str, **arguments: object) -> None:
    """Run a JupyterLab command, as its menus do."""
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
    page.evaluate(script, [name, arguments])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running_lab(home: Path, start: Sequence[str] = ()) -> Iterator[Lab]:
    """Start `chesskit lab` as a learner would, with all of Jupyter's own files kept in `home`."""
    for plugin, values in SETTINGS.items():
        path = home / "settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    port = free_port()
    lab = Lab(home / "chess-lessons", f"http://127.0.0.1:{port}", secrets.token_hex())
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(home / name.lower()) for name in folders}
    environment |= {"JUPYTER_TOKEN": lab.token, "JUPYTERLAB_SETTINGS_DIR": str(home / "settings")}
    options = [f"--port={port}", "--no-browser"]
    words = [*(start or [sys.executable, "-m", "chesskit", "lab"]), *options]
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(words, cwd=home, env=environment, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + 90
        while not _answers(lab):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{(home / 'lab.log').read_text()}")
            time.sleep(0.2)
        yield lab
    finally:
        server.terminate()
        server.wait(60)


def _answers(lab: Lab) -> bool:
    try:
        return bool(lab.api("status"))
    except OSError:
        return False


@contextmanager
def chromium() -> Iterator[Browser]:
    if CHROMIUM is None:
        sys.exit("This needs Chromium on PATH; install it, for instance with apt install chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@contextmanager
def firefox(path: str) -> Iterator[Browser]:
    may_read_clipboard: dict[str, Any] = {"dom.events.testing.asyncClipboard": True}
    with sync_playwright() as playwright:
        # This channel drives an ordinary Firefox, where the default needs Playwright's own build.
        yield playwright.firefox.launch(
            executable_path=path, channel="moz-firefox", firefox_user_prefs=may_read_clipboard
        )
