"""Passing this process's standard input on to a program as it arrives, with CRLF as LF."""

import codecs
import contextlib
import os
import select
import threading
from collections.abc import Iterator

_STANDARD_INPUT = 0
_CHUNK_BYTES = 1 << 16


@contextlib.contextmanager
def relayed_input() -> Iterator[int]:
    """The descriptor for the program to read. A terminal is given as it is: it has no CRLF."""
    if os.isatty(_STANDARD_INPUT):
        yield _STANDARD_INPUT
        return
    reading, writing = os.pipe()
    stopped, stop = os.pipe()
    os.set_blocking(writing, False)
    relay = threading.Thread(target=_relay, args=(writing, stopped), daemon=True)
    relay.start()
    try:
        yield reading
    finally:
        os.write(stop, b".")
        relay.join()
        for descriptor in (reading, stopped, stop):
            os.close(descriptor)


def _relay(target: int, stopped: int) -> None:
    """Never blocks but in select, since the program may end without reading, or without input."""
    ready = held = b""
    mark = codecs.BOM_UTF8  # Windows puts one at the start of a file, or of a pipe.
    has_ended = False
    try:
        while ready or not has_ended:
            sources, targets = ([], [target]) if ready else ([_STANDARD_INPUT], [])
            if stopped in select.select([stopped, *sources], targets, [])[0]:
                return
            if ready:
                ready = ready[os.write(target, ready) :]
                continue
            chunk = os.read(_STANDARD_INPUT, _CHUNK_BYTES)
            has_ended = not chunk
            ready, mark = (held + chunk.removeprefix(mark)).replace(b"\r\n", b"\n"), b""
            held = b"\r" if chunk.endswith(b"\r") else b""  # Its LF may be yet to come.
            ready = ready.removesuffix(held)
    except OSError:
        pass  # Input that can't be read has ended.
    finally:
        os.close(target)
