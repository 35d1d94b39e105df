"""What Jupyter knows of a folder's notebooks: which it trusts, and which are open."""

import json
import sqlite3
import urllib.request
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary


def file_bytes(notebook: dict[str, Any]) -> bytes:
    """Serialize a notebook as Jupyter does, but without validation, so odd cells survive."""
    text: str = nbformat.v4.writes(nbformat.from_dict(notebook))
    return f"{text}\n".encode(errors="backslashreplace")


def sign(content: bytes, made_from: bytes | None = None) -> None:
    """Let Jupyter trust a notebook that we wrote, unless it holds outputs that were not trusted."""
    # An unsigned lesson still works, so ignore errors such as a read-only home folder.
    with suppress(OSError, sqlite3.Error, ValueError, LookupError, AttributeError):
        notary, notebook = NotebookNotary(), nbformat.v4.reads(content)
        with closing(notary.store):
            if (
                made_from is None
                or notary.check_cells(notebook)
                or notary.check_signature(nbformat.v4.reads(made_from))
            ):
                notary.sign(notebook)


def open_notebooks() -> set[Path]:
    """Ask the user's running Jupyter servers which notebooks have a tab with a live kernel."""
    from jupyter_server.serverapp import list_running_servers  # slow, and seldom needed

    found: set[Path] = set()
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for server in list_running_servers():
        with suppress(OSError, ValueError, LookupError, TypeError):
            headers = {"Authorization": f"token {server['token']}"}
            request = urllib.request.Request(f"{server['url']}api/sessions", headers=headers)
            with without_proxy.open(request, timeout=5) as answer:
                shown = [each for each in json.load(answer) if each["kernel"]["connections"]]
            found |= {Path(server["root_dir"], each["path"]).resolve() for each in shown}
    return found
