"""Reads game logs as people write them, and checks them by playing them."""

from .errors import LogError
from .files import parse_log, read_logs

__all__ = ["LogError", "parse_log", "read_logs"]
