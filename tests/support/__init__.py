"""What several test files share."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).with_name("programs")


def state_of(folder):
    """All that can be changed about the files in a folder. Our cache of verdicts is left out."""
    paths = [path for path in folder.rglob("*") if "__pycache__" not in path.parts]
    files = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths if path.is_file()}
    return {path: (path.lstat().st_mode, files.get(path)) for path in paths}
