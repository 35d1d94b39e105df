"""Stopping an endless loop without signals, which Windows lacks, and without losing the kernel."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

SECONDS_PER_CALL = 2.0
SECONDS_IN_ALL = 10.0


class Stopped(BaseException):
    """Raised inside the learner's code. `except Exception` doesn't catch it."""

    def __init__(self) -> None:
        # A bare `except:` would, so arrange to be raised again on that handler's first line.
        frame: FrameType | None = sys._getframe(1)
        while frame and not is_ours(frame):
            frame.f_trace = _stop_again
            frame = frame.f_back
        sys.settrace(lambda *_: None)


def _stop_again(frame: FrameType, event: str, _: object) -> None:
    if event == "line":
        raise Stopped


def is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("chesskit.")


class Watchdog:
    """Runs work in this thread, while another thread watches the clock."""

    def __init__(self) -> None:
        self.endless = False  # one call took too long
        self.slow = False  # all the calls together did
        self._call_started = time.monotonic()
        self._finished = threading.Event()

    def next_call(self) -> None:
        if self.endless or self.slow:
            raise Stopped
        self._call_started = time.monotonic()

    def run(self, work: Callable[[], None]) -> None:
        thread, tracer = threading.get_ident(), sys.gettrace()
        watcher = threading.Thread(target=self._watch, args=[thread, work], daemon=True)
        watcher.start()
        try:
            work()
        finally:
            self._finished.set()
            watcher.join()
            if self.endless or self.slow:
                sys.settrace(tracer)

    def _watch(self, thread: int, work: Callable[[], None]) -> None:
        started = time.monotonic()
        while not self._finished.wait(0.05):
            self.endless |= time.monotonic() - self._call_started > SECONDS_PER_CALL
            self.slow |= time.monotonic() - started > SECONDS_IN_ALL
            if (self.endless or self.slow) and _is_running(thread, work):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(Stopped)
                )


def _is_running(thread: int, work: Callable[[], None]) -> bool:
    frame = sys._current_frames().get(thread)
    while frame and frame.f_code is not work.__code__:
        frame = frame.f_back
    return frame is not None
