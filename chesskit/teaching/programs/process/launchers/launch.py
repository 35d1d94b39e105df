"""Runs a Python program, and prints the control character ENQ whenever it waits for input.

The arguments: the script, its dotted name if it needs to run as part of a package, the folder to
guard it in if the system does not confine it, and its own.
"""

import io
import os
import runpy
import sys
import time
from typing import Any


class Keyboard(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        os.write(1, b"\x05")
        line = os.read(0, len(buffer))
        buffer[: len(line)] = line
        return len(line)


class FindChesskit:
    """A confined program can't look into the folder around a checkout."""

    @staticmethod
    def find_spec(name: str, *_: object) -> Any:
        if name != "chesskit":
            return None
        from importlib.util import spec_from_file_location

        here = os.path.dirname(__file__)
        return spec_from_file_location(name, os.path.abspath(f"{here}/../../../../__init__.py"))


def guard_in(folder: str) -> None:
    from chesskit.teaching.isolation import confinement, guard

    guard.seal(guard.Guard([folder], confinement.runtime()), confinement.runtime())
    os.system = lambda command: 0  # a program clears the screen with it


if __name__ == "__main__":
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), encoding="utf-8")
    time.sleep = lambda seconds: None
    script, module, guarded = sys.argv[1:4]
    sys.argv[:4] = [script]
    with open(script, encoding="utf-8") as source:
        if "random" in source.read():  # the same work must always get the same mark
            __import__("random").seed(0)
    sys.meta_path.append(FindChesskit)
    if guarded:
        guard_in(guarded)
    sys.path[:1] = [os.path.abspath(folder) for folder in (os.path.dirname(script), ".", "..")]
    if module:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(script, run_name="__main__")
