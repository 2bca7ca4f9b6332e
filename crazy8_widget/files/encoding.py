"""From a file's bytes to its text, however an editor saved it."""

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(data: bytes) -> str:
    """The text of a log or a hand-in. A byte that makes no sense becomes U+FFFD."""
    import chardet  # Not at the top: playing loads only the standard library.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    # chardet names no encoding for what looks binary, as a log with control characters can.
    return data.decode(found["encoding"] or "utf-8", errors="replace")
