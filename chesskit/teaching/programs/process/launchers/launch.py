"""Runs a Python program, and prints the control character ENQ whenever it waits for input.

The arguments: the script, its dotted name if it needs to run as part of a package, and its own.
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


if __name__ == "__main__":
    sys.stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), encoding="utf-8")
    time.sleep = lambda seconds: None
    script, module = sys.argv[1:3]
    sys.argv[:3] = [script]
    sys.path[:1] = [os.path.abspath(folder) for folder in (os.path.dirname(script), ".", "..")]
    if module:
        runpy.run_module(module, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(script, run_name="__main__")
