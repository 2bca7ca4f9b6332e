"""Builds the seccomp filter: a small program that Linux runs to allow or refuse each system call.

It refuses what Landlock, which guards only files, would leave open.
"""

import errno
import struct
from typing import NamedTuple

# Each machine's code in Linux's headers. Pairs of call numbers below come in this order too.
ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

_REFUSED_CALLS = {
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
    "shared memory and queues": ([29, 30, 31, *range(64, 72), 220, 240, 241], [*range(180, 198)]),
    "keys, the log, watching files": (
        [103, 248, 249, 250, 254, 300],
        [27, 116, 217, 218, 219, 262],
    ),
}
_FIRST_UNKNOWN_CALL = 424  # Later calls, io_uring among them, are refused. libc does without them.

# The filter's instructions, the places from which they load a call's details, and its verdicts.
_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_CALL_OFFSET, _ARCHITECTURE_OFFSET, _ARGUMENTS_OFFSET = 0, 4, 16
_ARGUMENT_SIZE = 8
_ALLOW = 0x7FFF0000
_REFUSE = 0x50000 | errno.EPERM
_NO_SUCH_CALL = 0x50000 | errno.ENOSYS


class _ArgumentRule(NamedTuple):
    """A call that gets `verdict` if one of its arguments has one of `values`, else the opposite."""

    calls: tuple[int | None, int | None]  # on each architecture that has the call
    argument: int  # counted from 0
    values: tuple[int, ...]
    verdict: int
    mask: int = 0xFFFFFFFF  # the bits of the argument that are compared


_ARGUMENT_RULES = (
    # open and openat: O_TRUNC without the right to write, which older Landlocks let through.
    _ArgumentRule((2, None), 1, (0o1000, 0o1003), _REFUSE, mask=0o1003),
    _ArgumentRule((257, 56), 2, (0o1000, 0o1003), _REFUSE, mask=0o1003),
    # fcntl: having SIGIO sent to another process, and taking a lease on a file.
    _ArgumentRule((72, 25), 1, (8, 15, 1024), _REFUSE),
    # prlimit: only the process's own limits.
    _ArgumentRule((302, 261), 0, (0,), _ALLOW),
    # socketpair: only a stream, which cannot be aimed at another address.
    _ArgumentRule((53, 199), 1, (1,), _ALLOW, mask=0xF),
    # ioctl: only the requests that Python's open() makes.
    _ArgumentRule((16, 29), 1, (0x5401, 0x5421, 0x5450, 0x5451), _ALLOW),
)


def filter_instructions(machine: str) -> list[bytes]:
    """Return the seccomp filter for a `machine`, such as "x86_64", as BPF instructions.

    In order, the filter refuses a call made for another architecture, one that is too new to be
    known, each of the refused calls, and calls with refused arguments. It allows all others.
    """
    # A call has a different number on each machine. The tables list them as ARCHITECTURES does.
    machine_index = list(ARCHITECTURES).index(machine)
    instructions = [
        # Refuse the call, unless its architecture is this machine's.
        _instruction(_LOAD, _ARCHITECTURE_OFFSET),
        _instruction(_IF_EQUAL, ARCHITECTURES[machine], skip_if_true=1),
        _instruction(_RETURN, _REFUSE),
        # Load the call's number, which the later checks use too. Refuse it if it is too new.
        _instruction(_LOAD, _CALL_OFFSET),
        _instruction(_IF_AT_LEAST, _FIRST_UNKNOWN_CALL, skip_if_false=1),
        _instruction(_RETURN, _NO_SUCH_CALL),
    ]
    for numbers_by_machine in _REFUSED_CALLS.values():
        for call_number in numbers_by_machine[machine_index]:
            instructions += _return_if_equal(call_number, _REFUSE)
    for rule in _ARGUMENT_RULES:
        instructions += _instructions_for_argument_rule(rule, rule.calls[machine_index])
    return [*instructions, _instruction(_RETURN, _ALLOW)]


def _instructions_for_argument_rule(rule: _ArgumentRule, call_number: int | None) -> list[bytes]:
    """Return filter instructions that allow or refuse a system call by one of its arguments.

    `call_number` names the system call, and is None on a machine that lacks the call. In Python,
    the instructions would read:

        if call == call_number:
            masked = arguments[rule.argument] & rule.mask
            return rule.verdict if masked in rule.values else opposite_verdict
    """
    if call_number is None:
        return []
    check = [
        _instruction(_LOAD, _ARGUMENTS_OFFSET + _ARGUMENT_SIZE * rule.argument),
        _instruction(_AND, rule.mask),
    ]
    for value in rule.values:
        check += _return_if_equal(value, rule.verdict)
    opposite_verdict = _REFUSE if rule.verdict == _ALLOW else _ALLOW
    check.append(_instruction(_RETURN, opposite_verdict))
    return [_instruction(_IF_EQUAL, call_number, skip_if_false=len(check)), *check]


def _return_if_equal(value: int, verdict: int) -> list[bytes]:
    """Return instructions that end the filter with `verdict` if the number loaded is `value`."""
    return [_instruction(_IF_EQUAL, value, skip_if_false=1), _instruction(_RETURN, verdict)]


def _instruction(code: int, value: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    """Return one instruction as bytes. A comparison skips some instructions, by its result."""
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, value)
