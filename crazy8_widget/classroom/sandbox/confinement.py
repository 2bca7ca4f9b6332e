"""Shuts this process in for good: it may read some folders, write in one, and touch nothing else.

Linux has Landlock for files, and a seccomp filter for what that leaves open. Neither needs root.
macOS has its own sandbox.
"""

import ctypes
import json
import os
import platform
import socket
import struct
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

# What Python's own modules and compiled packages load.
_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/share/zoneinfo")
_SYSTEM_FILES = ("/etc/ld.so.cache", "/dev/urandom", "/sys/devices/system/cpu", "/System/Library")

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8  # Landlock's rights
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # how many it knows; later ones know 16

# System calls by their numbers on x86-64 and on ARM64.
_REFUSED = {
    "socket": ([41], [198]),
    "signal": ([62, 129, 200, 234, 297], [129, 130, 131, 138, 240]),
    "trace": ([101, 298, 310, 311, 312, 321], [117, 241, 270, 271, 272, 280]),
    "slow down": (
        [141, 142, 144, 203, 251, 256, 279, 314],
        [30, 118, 119, 122, 140, 238, 239, 274],
    ),
    "leave the group that is killed": ([109, 112, 272, 308], [97, 154, 157, 268]),
    "truncate, chmod, chown": ([76, *range(90, 95), 260, 268], [45, *range(52, 56)]),
    "times and attributes": (
        [132, 188, 189, 190, 197, 198, 199, 235, 261, 280],
        [5, 6, 7, 14, 15, 16, 88],
    ),
    "shared memory and queues": ([29, 30, 31, *range(64, 72), 220, 240, 241], range(180, 198)),
    "keys, the log, watching files": (
        [103, 248, 249, 250, 254, 300],
        [27, 116, 217, 218, 219, 262],
    ),
}
# A call, one of its arguments, a mask for that, some values, and whether only those are allowed.
_CHECKED = (
    ((2, None), 1, 0o1003, {0o1000, 0o1003}, False),  # open: truncating without the right to write
    ((257, 56), 2, 0o1003, {0o1000, 0o1003}, False),  # openat: the same
    ((72, 25), 1, 0xFFFFFFFF, {8, 15, 1024}, False),  # fcntl: SIGIO for others, and leases
    ((302, 261), 0, 0xFFFFFFFF, {0}, True),  # prlimit: its own limits
    ((53, 199), 1, 0xF, {1}, True),  # socketpair: a stream, which cannot be aimed elsewhere
    ((16, 29), 1, 0xFFFFFFFF, {0x5401, 0x5421, 0x5450, 0x5451}, True),  # ioctl: what open() uses
)
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_FIRST_UNKNOWN = 424  # Later calls, io_uring among them, are refused. libc does without them.
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_ALLOW, _EPERM, _ENOSYS = 0x7FFF0000, 0x50001, 0x50026


def confine(readable: Sequence[str], writable: str) -> None:
    """Confine this process and its children, and prove it. Raises OSError if it cannot."""
    paths = [os.path.realpath(path) for path in (*readable, *_SYSTEM, *_SYSTEM_FILES)]
    paths = [path for path in paths if Path(path).exists()]
    if sys.platform == "darwin":
        _sandbox(paths, os.path.realpath(writable))
    elif sys.platform == "linux" and platform.machine() in _MACHINES:
        _call("prctl", 38, 1, 0, 0, 0)  # PR_SET_NO_NEW_PRIVS
        _landlock(paths, writable)
        _call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))  # Root gives up its powers.
        program = ctypes.create_string_buffer(code := b"".join(_filter()))
        _call("prctl", 22, 2, struct.pack("HP", len(code) // 8, ctypes.addressof(program)), 0, 0)
    else:
        raise OSError(f"{platform.system()} on {platform.machine()} offers no way to do it")
    _probe(writable)


def _call(name: str, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(each) if isinstance(each, int) else each for each in arguments)
    if (result := getattr(ctypes.CDLL(None, use_errno=True), name)(*words)) < 0:
        raise OSError(f"Landlock or seccomp is not to be had ({os.strerror(ctypes.get_errno())})")
    return int(result)


def _landlock(readable: Sequence[str], writable: str) -> None:
    create, add_rule, restrict = 444, 445, 446
    every = (1 << _RIGHTS_BY_ABI.get(_call("syscall", create, None, 0, 1), 16)) - 1
    ruleset = _call("syscall", create, struct.pack("Q", every), 8, 0)
    rights = {path: _READ_FILE | _READ_FOLDER * Path(path).is_dir() for path in readable}
    rights |= {os.devnull: _READ_FILE | _WRITE_FILE, writable: every & ~_EXECUTE}
    for path, allowed in rights.items():
        opened = os.open(path, os.O_PATH)
        _call("syscall", add_rule, ruleset, 1, struct.pack("=Qi", allowed, opened), 0)
        os.close(opened)
    _call("syscall", restrict, ruleset, 0)
    os.close(ruleset)


def _step(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    """One instruction of a filter. A test skips so many instructions."""
    return struct.pack("HBBI", code, if_true, if_false, value)


def _filter() -> Iterator[bytes]:
    column, architecture = _MACHINES[platform.machine()]
    yield _step(_LOAD, 4) + _step(_IF_EQUAL, architecture, 1) + _step(_RETURN, _EPERM)
    yield _step(_LOAD, 0) + _step(_IF_AT_LEAST, _FIRST_UNKNOWN, 0, 1) + _step(_RETURN, _ENOSYS)
    for number in (number for calls in _REFUSED.values() for number in calls[column]):
        yield _step(_IF_EQUAL, number, 0, 1) + _step(_RETURN, _EPERM)
    for numbers, argument, mask, values, allowed in _CHECKED:
        if (call := numbers[column]) is not None:
            listed, other = (_ALLOW, _EPERM) if allowed else (_EPERM, _ALLOW)
            yield _step(_IF_EQUAL, call, 0, 3 + 2 * len(values))
            yield _step(_LOAD, 16 + 8 * argument) + _step(_AND, mask)
            yield from (_step(_IF_EQUAL, value, 0, 1) + _step(_RETURN, listed) for value in values)
            yield _step(_RETURN, other)
    yield _step(_RETURN, _ALLOW)


def _sandbox(readable: Sequence[str], writable: str) -> None:
    own, *others = (f"(subpath {json.dumps(p, ensure_ascii=False)})" for p in (writable, *readable))
    profile = f"""(version 1) (deny default) (allow sysctl-read file-read-metadata)
        (allow signal (target self)) (allow file-read* file-map-executable {" ".join(others)})
        (allow file-read* file-write* {own} (literal "/dev/null"))"""
    if ctypes.CDLL(None).sandbox_init(profile.encode(), 0, ctypes.byref(ctypes.c_char_p())):
        raise OSError("macOS refused to start its sandbox")


def _probe(writable: str) -> None:
    """Try what must now be refused, on nothing but this process's own surroundings."""
    tries: dict[str, Callable[[], object]] = {
        "read other folders": lambda: next(Path(writable).parent.iterdir()),
        "signal": lambda: os.kill(os.getppid(), 0),
        "use the network": lambda: socket.socket().bind(("127.0.0.1", 0)),
    }
    for what, attempt in tries.items():
        with suppress(PermissionError):
            attempt()
            raise OSError(f"a confined process could still {what}")
