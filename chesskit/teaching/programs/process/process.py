"""A program in a process of its own, within limits. A line is typed only when it waits for one."""

import os
import re
import select
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from chesskit.teaching.isolation.starter import family_of, kill
from chesskit.teaching.programs.process.program import Program
from chesskit.teaching.programs.transcript import Ending, Transcript, lines_of, plain
from chesskit.wording import shorten

# These limits start anew at each question. Only the last depends on the machine's load.
MOST_CPU_SECONDS, MOST_MEGABYTES, MOST_OUTPUT, MOST_SECONDS = 5, 500, 500_000, 60
WAITS = b"\x05"  # our launchers print this whenever the program waits for a line
PROC = Path("/proc")
LOOK_SECONDS = 0.02
QUIET_SECONDS = 0.4  # with no better sign, a program that is idle for this long is waiting
CONFINED = ". While it is checked, a program can use only its own folder, and no network"
_DENIED = re.compile("Permission denied|AccessDenied|Operation not permitted")
CRASHES_ON_WINDOWS = range(0xC0000000, 0xD0000000)  # exit(-1) gives a higher number
_TRACE = re.compile(r'Traceback \(most|Exception in thread|^  File ".*", line', re.M)


class Process:
    """One run of a program. Making it starts the program, and `close` ends it."""

    def __init__(self, program: Program, arguments: Sequence[str] = (), file: str = "") -> None:
        self.transcript = Transcript(command=" ".join([program.name, *arguments]), file=file)
        self._announces = program.announces
        self._answered: str | None = None  # the read that the last line was typed for
        with ExitStack() as exits:
            keyboard, screen = self._connect(exits)
            words = [*program.command, *arguments]
            self._child = psutil.Popen(
                words, stdin=keyboard, stdout=screen, stderr=screen, **program.options
            )
            self._family: list[psutil.Process] = [self._child]
            exits.callback(self._kill)
            self._listen()
            self.close = exits.pop_all().close

    @property
    def reply(self) -> str:
        """What it has printed since the last line was typed."""
        return self.transcript.replies[-1]

    @property
    def is_waiting(self) -> bool:
        return self.transcript.is_waiting

    def type(self, line: str, joins: bool = False) -> None:
        """`joins` makes the line and its reply part of the latest step."""
        if self.is_waiting:
            with suppress(OSError):
                os.write(self._keys, (line + os.linesep).encode())
            run = self.transcript
            steps = run.steps if joins else (*run.steps, len(run.replies))
            self.transcript = run._replace(typed=(*run.typed, line), steps=steps)
            self._listen()

    def _connect(self, exits: ExitStack) -> tuple[int, int]:
        """Open our ends of its keyboard and screen, and return its own."""
        if sys.platform == "win32":  # a pipe can't be polled there, but a file can
            path = Path(exits.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), "out")
            keyboard, self._keys = os.pipe()
            screen = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_BINARY)
            self._screen = os.open(path, os.O_RDONLY | os.O_BINARY)
        else:  # on a terminal, C and its kin show a prompt without being told to flush
            import termios

            self._keys, keyboard = self._screen, screen = os.openpty()
            modes = termios.tcgetattr(keyboard)
            modes[3] &= ~termios.ECHO
            termios.tcsetattr(keyboard, termios.TCSANOW, modes)
        for end in {keyboard, screen, self._keys, self._screen}:
            exits.callback(os.close, end)
        return keyboard, screen

    def _kill(self) -> None:
        if self._child.poll() is None:
            self._family += family_of(self._child)
        kill(self._family)
        self._child.wait()

    def _read(self, seconds: float) -> bytes:
        if sys.platform == "win32":
            time.sleep(seconds)
        elif not select.select([self._screen], [], [], seconds)[0]:
            return b""
        return os.read(self._screen, 65536)

    def _listen(self) -> None:
        """Collect what it prints until it waits, ends or passes a limit."""
        output = bytearray()
        began = looked = active = time.monotonic()
        first_cpu = active_cpu = self._cpu_seconds()
        waits = False
        while not waits and self.is_waiting and self._child.poll() is None:
            news, now = self._read(0.001), time.monotonic()
            output += news
            if now - looked > LOOK_SECONDS:
                looked = now
                if not self._announces or now - began > 0.3:  # finding children is slow
                    self._family = family_of(self._child)
                cpu = self._cpu_seconds()
                # Only Linux tells a process that waits for its turn from one that sleeps.
                is_ready = psutil.LINUX and self._total(lambda m: m.status() == "running")
                if is_ready or cpu - active_cpu > 0.01:  # even idle Java uses a little
                    active, active_cpu = now, cpu
                self._enforce(cpu - first_cpu, now - began)
            if len(output) > MOST_OUTPUT:
                self._stop("kept printing without end")
            if news:
                active = now
            waits = (
                WAITS in news if self._announces else not news and self._is_blocked(now - active)
            )
        if not self.is_waiting:
            self._kill()
            del output[2000:]
        while self.is_waiting and len(output) <= MOST_OUTPUT and (news := self._read(0)):
            output += news
        text = plain(output.replace(WAITS, b"").decode(errors="replace"))
        if self.is_waiting and not waits:
            text = self._note_exit(text)
        self.transcript = self.transcript._replace(replies=(*self.transcript.replies, text))

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        total = 0.0
        for member in self._family:
            with suppress(psutil.Error):
                total += measure(member)
        return total

    def _cpu_seconds(self) -> float:
        return self._total(lambda member: sum(member.cpu_times()[:4]))

    def _enforce(self, cpu_seconds: float, seconds: float) -> None:
        if self._total(lambda m: m.memory_info().rss) > MOST_MEGABYTES * 2**20:
            self._stop(f"used more than {MOST_MEGABYTES} MB of memory")
        elif cpu_seconds > MOST_CPU_SECONDS:
            self._stop(f"computed for {MOST_CPU_SECONDS} seconds, as an endless loop does")
        elif seconds > MOST_SECONDS:
            self._stop(f"neither asked nor ended for {MOST_SECONDS} seconds")

    def _stop(self, why: str) -> None:
        self._end(Ending.STOPPED, f"Your program {why}, so it was stopped.")

    def _end(self, ending: Ending, trouble: str = "") -> None:
        self.transcript = self.transcript._replace(ending=ending, trouble=trouble)

    def _is_blocked(self, quiet_seconds: float) -> bool:
        """Whether a program that has no launcher waits for input. Linux shows that in /proc."""
        try:
            read = (PROC / "self/syscall").read_text("ascii").split()[0]  # the number of read()
            threads = [t for m in self._family for t in (PROC / f"{m.pid}/task").iterdir()]
            calls = {t: (t / "syscall").read_text("ascii").split()[:2] for t in threads}
            if ["running"] in calls.values():
                return False
            for thread in [thread for thread in threads if calls[thread] == [read, "0x0"]]:
                # The count of its sleeps tells a new read from the one that was just answered.
                sleeps, call, sleeps_later = (
                    re.findall(rb"\nvoluntary.*|^\d+ 0x0 ", (thread / name).read_bytes())
                    for name in ("status", "syscall", "status")
                )
                if call and sleeps == sleeps_later and "pipe" not in os.readlink(thread / "fd/0"):
                    previous, self._answered = self._answered, f"{thread}{sleeps}"
                    return previous != self._answered
            if not any(re.search(b"poll|select", (t / "wchan").read_bytes()) for t in threads):
                return False
        except (FileNotFoundError, ProcessLookupError):
            if (PROC / "self/syscall").exists():
                return False  # a thread has just ended
        except OSError:
            pass
        return quiet_seconds > QUIET_SECONDS

    def _note_exit(self, text: str) -> str:
        """Tell a crash from an end, and return the text without the stack trace."""
        status, trace = self._child.returncode, _TRACE.search(text)
        if status and trace:
            text, error = text[: trace.start()], _summary(text[trace.start() :])
        elif status and (named := re.search(r"^\w*(Error|Exception)\b.*(?=\n\s+at )", text, re.M)):
            error = named[0]
        elif status < 0 or status in CRASHES_ON_WINDOWS:
            error = f"the system ended it, with code {status}"
        else:
            self._end(Ending.ENDED)
            return text
        error = shorten(error, 300) + (CONFINED if _DENIED.search(error) else "")
        self._end(Ending.CRASHED, f"Your program crashed: {error}")
        return text


def _summary(trace: str) -> str:
    """The error in a stack trace of Java or Python, and its place in the program's own files."""
    if java := re.match(r'Exception in thread "\w+" (?:\w+\.)*(.*)', trace):
        error, places = java[1], re.findall(r"\tat [^/\n]*\((\w+\.java):(\d+)\)", trace)[:1]
    else:
        found = re.findall(r'File "([^"<]+)", line (\d+)', trace)
        own = [place for place in found if not place[0].startswith((sys.base_prefix, sys.prefix))]
        error, places = lines_of(trace)[-1], [p for p in own if "launch.py" not in p[0]][-1:]
    return error + "".join(f" ({os.path.basename(file)}, line {line})" for file, line in places)
