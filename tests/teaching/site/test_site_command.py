"""chesskit site, up to the page: what it refuses, and what it leaves alone."""

import errno
import os
import shutil
import sys
from pathlib import Path

import pytest

supplies = pytest.importorskip("chesskit.teaching.site.supplies", reason="it needs the extra site")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def nothing_cached(tmp_path, monkeypatch):
    monkeypatch.setattr(supplies, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.mark.parametrize("name", ["out", "out/index.html", "out/lab/notes.txt"])
def test_a_place_that_it_did_not_make_is_left_alone(tmp_path, terminal, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text("mine")
    status, _, complaint = terminal("site", tmp_path / "out")
    assert (status, contents(tmp_path)) == (1, {tmp_path / name: b"mine"})
    assert "name a new folder" in complaint


def test_a_missing_npm_is_named(tmp_path, terminal, monkeypatch, nothing_cached):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, complaint = terminal("site", tmp_path / "out")
    assert (status, (tmp_path / "out").exists()) == (1, False)
    assert "Install Node.js" in complaint


@pytest.mark.skipif(sys.platform == "win32", reason="its npm is a shell script")
def test_a_failed_download_says_why_and_caches_nothing(
    tmp_path, terminal, monkeypatch, nothing_cached
):
    (npm := tmp_path / "npm").write_text("#!/bin/sh\necho no route >&2\nexit 1\n")
    npm.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, complaint = terminal("site", tmp_path / "out")
    assert (status, list(nothing_cached.iterdir())) == (1, [])
    assert "no route\nnpm could not fetch that" in complaint


def test_a_missing_extra_is_named(tmp_path, terminal, monkeypatch):
    monkeypatch.delitem(sys.modules, "chesskit.teaching.site.build", raising=False)
    monkeypatch.setitem(sys.modules, "jupyterlite_pyodide_kernel.constants", None)
    status, _, complaint = terminal("site", tmp_path / "out")
    assert status == 1 and 'pip install ".[site]"' in complaint


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
def test_a_newer_site_replaces_its_own_files_and_keeps_the_owners(tmp_path, terminal):
    (tmp_path / ".git").mkdir()
    assert terminal("site", tmp_path)[0] == 0
    for name in [".git/HEAD", "CNAME", "files/99_dropped.ipynb"]:
        (tmp_path / name).write_text("mine")
    assert terminal("site", tmp_path)[0] == 0
    left = {path.name for path, content in contents(tmp_path).items() if content == b"mine"}
    assert left == {"HEAD", "CNAME"}
    assert (tmp_path / "files/00_start_here.ipynb").is_file()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
def test_a_full_disk_gives_one_short_message(tmp_path, terminal, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", full)
    status, _, complaint = terminal("site", tmp_path / "out")
    assert status == 1 and "No space left" in complaint and len(complaint) < 300
