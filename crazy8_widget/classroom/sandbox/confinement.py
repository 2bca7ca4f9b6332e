"""Confines this process for good: it may read some folders, write in one, and touch nothing else.

Linux has Landlock for files, and a seccomp filter for what that leaves open. Neither needs root.
macOS has a sandbox of its own.
"""

import ctypes
import json
import os
import platform
import socket
import struct
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from . import seccomp

# What Python's own modules and compiled packages load.
_SYSTEM_PATHS = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/sys/devices/system/cpu",
    "/System/Library",
)
# Homebrew's libraries, on Apple's chips and on Intel's. Its `etc` and `var` hold the user's data.
_HOMEBREW_PATHS = (
    "/opt/homebrew/Cellar",
    "/opt/homebrew/lib",
    "/opt/homebrew/opt",
    "/usr/local/Cellar",
    "/usr/local/opt",
)
# Of the system's settings, only those that describe the machine may be read. Others would show
# the arguments and the environment variables of the user's processes.
_MACOS_PROFILE = """(version 1)
(deny default)
(deny process-info*)
(allow process-info* (target self))
(allow signal (target self))
(allow sysctl-read
    (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
    (sysctl-name "kern.hostname") (sysctl-name "kern.version") (sysctl-name "kern.usrstack64"))
(allow file-read-metadata)
(allow file-read* file-map-executable {readable})
(allow file-read* file-write* {writable} (literal "/dev/null"))"""

# Numbers from Linux's headers.
_LANDLOCK_CREATE_RULESET, _LANDLOCK_ADD_RULE, _LANDLOCK_RESTRICT_SELF = 444, 445, 446
_LANDLOCK_ASK_VERSION = 1
_LANDLOCK_RULE_PATH_BENEATH = 1
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER = 1, 2, 4, 8  # the first four of Landlock's rights
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many rights each version knows
_RIGHTS_IN_LATER_VERSIONS = 16
_PR_SET_NO_NEW_PRIVS = 38
_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER = 22, 2
_CAPABILITY_VERSION_3 = 0x20080522
_NO_CAPABILITIES = bytes(24)


def confine(readable: Sequence[str], writable: str) -> None:
    """Confine this process and its children for good, and check that it worked.

    They may then read only the `readable` paths and the system's libraries, and write only in the
    folder `writable`. Raises OSError if that cannot be done.
    """
    if sys.platform == "darwin":
        _start_macos_sandbox(macos_profile(readable, writable))
    elif sys.platform == "linux" and platform.machine() in seccomp.ARCHITECTURES:
        # Linux lets an ordinary user start Landlock and seccomp only after the process has given up
        # gaining privileges. The 1 turns that setting on, and the zeros fill unused arguments.
        _call_libc("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _start_landlock(_existing([*readable, *_SYSTEM_PATHS]), writable)
        # A process that root started gives up root's powers. The 0 stands for this process.
        _call_libc("capset", struct.pack("Ii", _CAPABILITY_VERSION_3, 0), _NO_CAPABILITIES)
        _start_seccomp()
    else:
        raise OSError(f"{platform.system()} on {platform.machine()} offers no way to do it")
    _check_refused(writable)
    _check_allowed(readable, writable)


def _existing(paths: Sequence[str]) -> list[str]:
    """Return those of some paths that exist, with their links followed."""
    return [os.path.realpath(path) for path in paths if Path(path).exists()]


def _call_libc(name: str, *arguments: int | bytes | None) -> int:
    """Call a function of the C library, and return its result. Raises OSError if it fails."""
    function = getattr(ctypes.CDLL(None, use_errno=True), name)
    c_arguments = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result = int(function(*c_arguments))
    if result < 0:
        raise OSError(f"Landlock or seccomp is not available ({os.strerror(ctypes.get_errno())})")
    return result


def _start_landlock(readable: Sequence[str], writable: str) -> None:
    """Have Linux refuse every use of a file, except to read `readable` and to use `writable`."""
    version = _call_libc("syscall", _LANDLOCK_CREATE_RULESET, None, 0, _LANDLOCK_ASK_VERSION)
    right_count = _RIGHTS_BY_VERSION.get(version, _RIGHTS_IN_LATER_VERSIONS)
    all_rights_mask = 2**right_count - 1  # Each right is one bit.
    # These rights are refused unless a rule grants them.
    packed_rights = struct.pack("Q", all_rights_mask)
    ruleset_descriptor = _call_libc(
        "syscall", _LANDLOCK_CREATE_RULESET, packed_rights, len(packed_rights), 0
    )
    for path in readable:
        read_mask = (_READ_FILE | _READ_FOLDER) if Path(path).is_dir() else _READ_FILE
        _allow(ruleset_descriptor, path, read_mask)
    _allow(ruleset_descriptor, os.devnull, _READ_FILE | _WRITE_FILE)
    _allow(ruleset_descriptor, writable, all_rights_mask & ~_EXECUTE)
    _call_libc("syscall", _LANDLOCK_RESTRICT_SELF, ruleset_descriptor, 0)
    os.close(ruleset_descriptor)


def _allow(ruleset_descriptor: int, path: str, rights_mask: int) -> None:
    """Add a rule to a Landlock ruleset, which grants some rights to all that lies under `path`.

    `rights_mask` has one bit for each right.
    """
    # The descriptor stays open on purpose. In WSL2, a rule for /mnt/c lapses when it is closed.
    descriptor = os.open(path, os.O_PATH)
    rule = struct.pack("=Qi", rights_mask, descriptor)
    _call_libc(
        "syscall", _LANDLOCK_ADD_RULE, ruleset_descriptor, _LANDLOCK_RULE_PATH_BENEATH, rule, 0
    )


def _start_seccomp() -> None:
    """Have Linux run the filter from `seccomp.py` on each system call of this process."""
    instructions = seccomp.filter_instructions(platform.machine())
    buffer = ctypes.create_string_buffer(b"".join(instructions))
    # This is C's `struct sock_fprog`: the number of instructions, and a pointer to them.
    program = struct.pack("HP", len(instructions), ctypes.addressof(buffer))
    _call_libc("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0)


def macos_profile(readable: Sequence[str], writable: str) -> str:
    """Return the rules for macOS's sandbox, in its own language."""
    paths = _existing([*readable, *_SYSTEM_PATHS, *_HOMEBREW_PATHS])
    return _MACOS_PROFILE.format(
        readable=" ".join(map(_subpath, paths)), writable=_subpath(os.path.realpath(writable))
    )


def _subpath(path: str) -> str:
    return f"(subpath {json.dumps(path, ensure_ascii=False)})"


def _start_macos_sandbox(profile: str) -> None:
    """Have macOS hold this process to the rules in a profile. Raises OSError if it will not."""
    message = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(profile.encode(), 0, ctypes.byref(message)) != 0:
        raise OSError("macOS refused to start its sandbox")


def _check_refused(writable: str) -> None:
    """Try harmless things that confinement must refuse. Raises OSError if any of them works."""
    attempts: dict[str, Callable[[], object]] = {
        "read other folders": lambda: next(Path(writable).parent.iterdir()),
        "signal": lambda: os.kill(os.getppid(), 0),  # Signal 0 only tests the permission.
        "use the network": lambda: socket.socket().bind(("127.0.0.1", 0)),
    }
    for what, attempt in attempts.items():
        try:
            attempt()
        except PermissionError:
            continue
        raise OSError(f"a confined process could still {what}")


def _check_allowed(readable: Sequence[str], writable: str) -> None:
    """Try the reading and writing that a hand-in needs. Raises OSError if any is refused."""
    try:
        for path in (*readable, writable):
            # A path that the user could never read is no fault of confinement's, so it is skipped.
            # `access` finds those paths, since it looks only at the file's own permissions.
            if os.access(path, os.R_OK):
                os.close(os.open(path, os.O_RDONLY))
        tempfile.TemporaryFile(dir=writable).close()
    except PermissionError as error:
        raise OSError(f"a confined process could not use {error.filename}") from None
