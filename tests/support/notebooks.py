"""Making and editing notebook files."""

import json

import nbformat


def cell(source, id="added", kind="code", outputs=()):
    run = {"outputs": list(outputs), "execution_count": None} if kind == "code" else {}
    return {"cell_type": kind, "id": id, "metadata": {}, "source": source, **run}


def save(path, cells, metadata=None):
    kernel = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
    notebook = {"cells": cells, "metadata": metadata or kernel, "nbformat": 4, "nbformat_minor": 5}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return path


def read(path):
    return nbformat.read(path, as_version=4)


def cells_of(path):
    cells = json.loads(path.read_bytes())["cells"]
    return [each | {"source": "".join(each["source"])} for each in cells]


def sources(path):
    return {each["id"]: each["source"] for each in cells_of(path)}


def edit(path, changes=None, after=None):
    """Give cells new sources by id (None deletes), and add cells after the given ids."""
    cells = []
    for each in cells_of(path):
        source = (changes or {}).get(each.get("id"), each["source"])
        cells += [] if source is None else [each | {"source": source}]
        cells += (after or {}).get(each.get("id"), [])
    save(path, cells, json.loads(path.read_bytes())["metadata"])
