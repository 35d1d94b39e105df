"""Confinement: the operating system limits a process and its children to a few folders."""

import errno
import os
import site
import sys
import sysconfig
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from glob import glob
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2]
LARGEST_FILE = 200 * 2**20
# Programs need these environment variables to start, so a child inherits them.
PASSED_ON = "PATH LANG LC_ALL LC_CTYPE LD_LIBRARY_PATH JAVA_HOME SYSTEMROOT WINDIR COMSPEC PATHEXT"
# These tell a program where to put its settings and temporary files.
FOLDERS = "HOME USERPROFILE XDG_CACHE_HOME MPLCONFIGDIR TMPDIR TEMP TMP"
# With a fixed hash seed, a set has the same order in every run.
SETTINGS = {"PYTHONHASHSEED": "0", "MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1"}
# Programs need these Linux and macOS paths to start. They hold no user's documents.
SYSTEM = """
    /bin /lib /lib32 /lib64 /usr/bin /usr/include /usr/lib /usr/lib64 /usr/libexec /usr/share
    /usr/local/bin /usr/local/lib /usr/local/share /nix/store
    /etc/alternatives /etc/crypto-policies /etc/fonts /etc/java* /etc/ld.so.* /etc/localtime
    /etc/matplotlibrc /etc/mime.types /etc/python3* /etc/ssl/openssl.cnf /etc/timezone
    /dev/random /dev/urandom /dev/zero /proc/cpuinfo /proc/meminfo /proc/stat
    /sys/devices/system/cpu /sys/fs/cgroup
    /System/Library /System/Volumes/Preboot/Cryptexes /Library/Fonts /Library/Java
    /private/var/db/timezone /opt/homebrew/Cellar /opt/homebrew/lib /usr/local/Cellar
""".split()  # noqa: SIM905
# These Linux system calls reach the network or other processes, and Landlock can't block them.
REFUSED_CALLS = """
    socket io_uring_setup open_by_handle_at ptrace process_vm_readv process_vm_writev
    tkill pidfd_open pidfd_send_signal rt_sigqueueinfo rt_tgsigqueueinfo setpriority ioprio_set
    add_key keyctl request_key mq_open msgget msgsnd msgrcv semget shmget shmat setsid setpgid
""".split()  # noqa: SIM905
# Landlock can't block changes of permissions or dates. Copying a file makes these calls, so we let
# them succeed and do nothing. The numbers are newer calls that libseccomp may not know by name.
IGNORED_CALLS = [
    *["chmod", "fchmod", "fchmodat", "chown", "fchown", "fchownat", "lchown"],
    *["utime", "utimes", "utimensat", "futimesat"],
    *[f"{start}{verb}xattr" for start in ("", "f", "l") for verb in ("set", "remove")],
    *[452, 463, 466, 469],
]


@cache
def is_available() -> bool:
    try:
        if sys.platform == "linux":
            import py_landlock
            import pyseccomp  # noqa: F401  (it fails where libseccomp is missing)

            return py_landlock.get_abi_version() > 0
        if sys.platform == "darwin":
            import nono_py

            return bool(nono_py.is_supported())
    except Exception:  # each library has its own error for a system that lacks something
        pass
    return False


@cache
def runtime() -> list[str]:
    """List the paths that Python and its libraries need, but not the whole environment.

    A user may keep their own work in an environment's folder.
    """
    paths = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    paths += [site.getusersitepackages(), *site.getsitepackages(), str(PACKAGE), sys.executable]
    paths += [entry for entry in sys.path if entry.endswith("-packages")]
    for prefix in {sys.prefix, sys.base_prefix}:
        parts = "bin", "DLLs", "lib", "Library", "Python", "pyvenv.cfg", "Resources", "tcl"
        paths += [os.path.join(prefix, part) for part in parts]
    paths += [path for pattern in SYSTEM for path in glob(pattern)]
    # On Windows, site lists the environment's own folder as a folder of libraries.
    return [path for path in paths if os.path.exists(path) and path != sys.prefix]


def environment(folder: str = "") -> dict[str, str]:
    """Build a child's environment variables. `folder` becomes its home and temporary folder."""
    names = f"{PASSED_ON} {FOLDERS}".split()
    kept = {name: os.environ[name] for name in names if name in os.environ}
    return kept | SETTINGS | dict.fromkeys(FOLDERS.split() if folder else [], folder)


def installed_with(program: str) -> str:
    """Return the installation folder of a program such as java, or else just its own path."""
    path = Path(program).resolve()
    prefix = path.parent.parent
    holds_work = any(place.is_relative_to(prefix) for place in (Path.cwd(), Path.home()))
    is_installed = path.parent.name in ("bin", "shims") and not holds_work
    is_shared = prefix in (Path("/usr"), Path("/usr/local"))
    return str(prefix if is_installed and not is_shared else path)


def confine(readable: Iterable[str], writable: str) -> None:
    """From now on this process may read its runtime and `readable`, and change only `writable`."""
    import resource

    paths = [path for path in [*runtime(), *readable, "/proc/self"] if os.path.exists(path)]
    for limit, most in [(resource.RLIMIT_FSIZE, LARGEST_FILE), (resource.RLIMIT_CORE, 0)]:
        with suppress(ValueError):  # the limit is already lower
            resource.setrlimit(limit, (most, most))
    (_on_macos if sys.platform == "darwin" else _on_linux)(paths, writable)


def _on_macos(readable: list[str], writable: str) -> None:
    import nono_py

    rights, modes = nono_py.CapabilitySet(), nono_py.AccessMode
    for paths, mode in [(readable, modes.READ), ([writable, os.devnull], modes.READ_WRITE)]:
        for path in paths:
            (rights.allow_path if os.path.isdir(path) else rights.allow_file)(path, mode)
    rights.block_network()
    nono_py.apply(rights)


def _on_linux(readable: list[str], writable: str) -> None:
    import pyseccomp  # noqa: F401  (it can't find its library once this process is confined)
    from py_landlock import AccessFs, Landlock

    run = AccessFs.READ_FILE | AccessFs.EXECUTE
    write = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
    # Links and devices are left out: we read this folder later, and a link could lead outside.
    arrange = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REFER
    arrange |= AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
    rules = Landlock(strict=False)
    for path in readable:
        rules.add_path_rule(path, access=run | AccessFs.READ_DIR if os.path.isdir(path) else run)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | write)
    rules.add_path_rule(writable, access=run | AccessFs.READ_DIR | write | arrange)
    rules.apply()
    _filter_calls(landlock_sees_truncate=rules.abi_version >= 3)
    _give_up_roots_powers()


def _filter_calls(landlock_sees_truncate: bool) -> None:
    import pyseccomp

    calls, refuse = pyseccomp.SyscallFilter(pyseccomp.ALLOW), pyseccomp.ERRNO(errno.EACCES)
    for name in REFUSED_CALLS + ["truncate"] * (not landlock_sees_truncate):
        calls.add_rule(refuse, name)
    for call in IGNORED_CALLS:
        calls.add_rule(pyseccomp.ERRNO(0), call)
    for name, itself in [("kill", os.getpid()), ("tgkill", os.getpid()), ("prlimit64", 0)]:
        calls.add_rule(refuse, name, pyseccomp.Arg(0, pyseccomp.NE, itself))
    calls.load()


def _give_up_roots_powers() -> None:
    """Drop every root capability except reading files, as Python may be in a user's folder."""
    import ctypes

    if os.geteuid() == 0:
        header, read_anything = (ctypes.c_uint32 * 2)(0x20080522, 0), 1 << 2
        for powers in (read_anything, 0):
            if not ctypes.CDLL(None).capset(header, (ctypes.c_uint32 * 6)(powers, powers)):
                return
