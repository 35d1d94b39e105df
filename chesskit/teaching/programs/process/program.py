"""A learner's files as something to run: copied, their main file found, and Java compiled."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from chesskit.teaching.isolation import confinement
from chesskit.teaching.isolation.copying import Room, copy
from chesskit.teaching.isolation.members import Member, of_file
from chesskit.teaching.isolation.scratch import MOST_MEGABYTES, nearest_files
from chesskit.wording import InputError, quote, shorten

LAUNCHERS = Path(__file__).with_name("launchers")
LARGEST_FILE = 1_000_000
SOURCES = (".py", ".java")
# Java won't start in a limited address space, so -Xmx limits its memory. The rest speed its start.
JAVA_OPTIONS = ["-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
JAVA_PROPERTIES = ["file.encoding=UTF-8", "stdout.encoding=UTF-8", "sun.stdout.encoding=UTF-8"]
NO_JDK = "Java programs need a JDK, and none was found. Install one, so that javac and java run."
_COMMENT = re.compile(r'("(?:\\.|[^"\\\n])*")|//.*|/\*[\s\S]*?\*/')
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(")
# This matches the folders in a path such as "C:/Users/ada/pieces.txt", which exist only on the
# author's machine. A string after a + is only the end of a path, so it is left alone.
_FAR_FILE = re.compile(
    r"""(?<=["'])(?<!\+.)(?<!\+ .)(?:[A-Za-z]:|~|\.\.)?[/\\][^"'\n]*?"""
    r"""(?=[^"'/\\\n]+\.(txt|csv)["'])"""
)
_PUBLIC_CLASS = re.compile(r"(?m)^\s*public\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+(\w+)")
_NEEDS_25 = re.compile(r"\bIO\.(print|read)|^(?![\s\S]*\bclass\b[\s\S]*\bvoid\s+main)")


class CannotRun(InputError):
    """Something is missing here, which says nothing about the program."""


class CompileError(Exception):
    pass


class Rights(NamedTuple):
    is_confined: bool  # whether this system can confine a program
    may_run_unconfined: bool = False

    def require_for(self, what: str) -> None:
        """Without confinement this needs --unconfined, since the guard holds back only Python."""
        if not self.is_confined and not self.may_run_unconfined:
            raise CannotRun(
                f"This system can't confine {what}, which could then read or change any of your "
                "files. If you trust the code, as when it is your own, add --unconfined."
            )

    def options(self, folder: Path, readable: Sequence[str] = ()) -> dict[str, Any]:
        """Give the options for subprocess. The program may write in the folder around its own."""
        writable = str(folder.parent)
        terminal = {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1", "TERM": "dumb"}
        confine = partial(confinement.confine, readable, writable) if self.is_confined else None
        environment = confinement.environment(writable) | terminal
        return {"cwd": folder, "env": environment, "preexec_fn": confine, "start_new_session": True}


class Program(NamedTuple):
    name: str
    command: list[str]
    folder: Path
    source: str
    announces: bool  # whether our launcher signals each time that it waits for input
    options: dict[str, Any]  # for subprocess


def root_of(file: Path) -> Path:
    """Find the folder to copy for a file: its own, or the one that holds its whole package."""
    if file.suffix == ".java":
        name = "".join(_PACKAGE.findall(_code(file.read_text("latin-1")))[:1])
        depth = len(parts := name.split(".")) if name else 0
        return file.parents[depth if depth and [*file.parent.parts[-depth:]] == parts else 0]
    packages = [*takewhile(lambda folder: (folder / "__init__.py").exists(), file.parents)]
    return [file.parent, *packages][-1]


def java_name(name: str, code: str) -> str:
    """The name that the compiler wants a file to have."""
    public = _PUBLIC_CLASS.search(_code(code))
    return f"{public[1]}.java" if public else name


def _files_in(folder: Path) -> list[Member]:
    return [each for each in nearest_files(folder) if each.open and each.size <= LARGEST_FILE]


def copy_files(original: Path, folder: Path, first: Sequence[Path] = ()) -> dict[Path, str]:
    """Copy a folder, and return the text of each source file in the copy."""
    members = [of_file(path, path.relative_to(original).parts) for path in first]
    sources = {}
    for path in copy([*members, *_files_in(original)], folder, Room(MOST_MEGABYTES)):
        if path.suffix in SOURCES:
            try:
                text = path.read_bytes().decode("utf-8-sig")
            except UnicodeDecodeError:
                text = path.read_bytes().decode("cp1252", errors="replace")
            sources[path] = _FAR_FILE.sub("", text)
            path.write_bytes(sources[path].encode())
    return sources


def _code(text: str) -> str:
    return _COMMENT.sub(lambda found: found[1] or "", text)


def files_used(main: Path, sources: dict[Path, str]) -> list[Path]:
    """List the main file and all that it uses. If two files share a name, the nearer counts."""
    is_java = main.suffix == ".java"
    file_of: dict[str, Path] = {}  # for each class of Java, or each module of Python
    others = [path for path in sources if path.suffix == main.suffix]
    for path in sorted(others, key=lambda p: (p == main, len(os.path.commonpath([p, main])))):
        classes = re.findall(r"\b(?:class|enum|interface|record)\s+(\w+)", _code(sources[path]))
        file_of |= dict.fromkeys(classes if is_java else [path.stem], path)
    used = [main]
    for path in used:
        text = sources[path]
        naming = _code(text) if is_java else " ".join(re.findall(".*import .*", text))
        used += sorted({file_of[w] for w in re.findall(r"\w+", naming) if w in file_of} - set(used))
    return used


def main_files(sources: dict[Path, str]) -> list[Path]:
    scripts = [p for p in sources if p.suffix == ".py" and not re.search("^__init|test", p.stem)]
    imported = {path for script in scripts for path in files_used(script, sources)[1:]}
    return [p for p in scripts if p not in imported or "__main__" in sources[p]] + [
        p for p in sources if p.suffix == ".java" and _JAVA_MAIN.search(_code(sources[p]))
    ]


def build(main: Path, folder: Path, sources: dict[Path, str], rights: Rights) -> Program:
    used = files_used(main, sources)
    if main.suffix == ".py":
        command, options = _python(main, folder, sources[main], rights), rights.options(folder)
    else:
        rights.require_for("a Java program")
        javac, java = shutil.which("javac"), shutil.which("java")
        if not javac or not java:
            raise CannotRun(NO_JDK)
        options = rights.options(folder, [*map(confinement.installed_with, [javac, java])])
        command = _java(used, folder, javac, java, options)
    source = "\n".join(sources[path] for path in used)
    bypasses_launcher = re.search(r"System\.console|FileDescriptor\.in|open\(0|__stdin__", source)
    name = main.relative_to(folder).as_posix()
    return Program(name, command, folder, source, not bypasses_launcher, options)


def any_command(words: Sequence[str], folder: Path, rights: Rights) -> Program:
    """`folder` is a copy of the current one. A file that it lacks is used where it is."""
    rights.require_for("a command")
    if not (found := shutil.which(words[0])):
        raise CannotRun(f"The command {quote(words[0])} was not found; check its spelling.")
    paths = filter(os.path.exists, words[1:])
    outside = [path for path in paths if os.path.isabs(path) or not os.path.exists(folder / path)]
    command = [os.path.abspath(word) if word in outside else word for word in words[1:]]
    texts = (folder.joinpath(*each.parts).read_text("latin-1") for each in _files_in(folder)[:20])
    readable = [confinement.installed_with(found), *map(os.path.abspath, outside)]
    command.insert(0, os.path.abspath(found))
    options = rights.options(folder, readable)
    return Program(" ".join(words), command, folder, "\n".join(texts), False, options)


def _python(main: Path, folder: Path, text: str, rights: Rights) -> list[str]:
    module = ""
    if re.search(r"(?m)^\s*from \.", text):
        is_a_package = main.parent == folder or (folder / "__init__.py").exists()
        root = folder.parent if is_a_package else folder
        module = ".".join(main.relative_to(root).with_suffix("").parts)
    guarded = "" if rights.is_confined else str(folder.parent)
    return [sys.executable, "-B", str(LAUNCHERS / "launch.py"), str(main), module, guarded]


def _java(files: list[Path], folder: Path, javac: str, java: str, how: dict[str, Any]) -> list[str]:
    classes = folder.with_name(f"{folder.name}-classes")
    classes.mkdir(exist_ok=True)
    options = ["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", str(classes)]
    names = []
    for file in files:
        text = file.read_text(encoding="utf-8")
        renamed = file.with_name(java_name(file.name, text))
        renamed.write_text(text, encoding="utf-8")
        names.append(os.path.join(".", renamed.relative_to(folder)))
    code = _code(files[0].read_text(encoding="utf-8"))
    command = [javac, *(f"-J{option}" for option in JAVA_OPTIONS), *options, *names]
    command.append(str(LAUNCHERS / "ChesskitLaunch.java"))
    try:
        done = subprocess.run(command, capture_output=True, timeout=300, **how)
    except subprocess.TimeoutExpired:
        raise CannotRun("javac did not finish; try again when the machine is less busy.") from None
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").expandtabs()
        if "error while writing" in complaint:
            raise CannotRun("javac could not write its files. Free some space, and try again.")
        if not (first := re.search(r"[^/\\\n]+\.java:\d+: .*(\n.*){0,2}", complaint)):
            raise CannotRun(NO_JDK)  # macOS has a javac that only tells you to install Java
        if _NEEDS_25.search(code) and _JAVA_MAIN.search(code) and _version(javac) < 25:
            raise CannotRun("This program needs Java 25. Install that JDK, and check again.")
        raise CompileError("\n".join(shorten(line, 200) for line in first[0].splitlines()))
    package = "".join(f"{name}." for name in _PACKAGE.findall(code)[:1])
    above = re.findall(r"\bclass\s+(\w+)", _JAVA_MAIN.split(code)[0])
    compiled = classes.joinpath(*package.split("."))
    outer = [name for name in above if (compiled / f"{name}.class").exists()]
    name = package + (outer[-1] if outer else files[0].stem)
    settings = [*JAVA_PROPERTIES, "java.awt.headless=true", f"java.io.tmpdir={folder.parent}"]
    properties = [f"-D{setting}" for setting in settings]
    path = os.pathsep.join([str(classes), str(folder), str(files[0].parent)])
    return [java, *JAVA_OPTIONS, *properties, "-cp", path, "ChesskitLaunch", name]


def _version(javac: str) -> int:
    done = subprocess.run([javac, "-version"], capture_output=True, text=True)
    return int([*re.findall(r"javac (\d+)", done.stdout + done.stderr), 0][0])
