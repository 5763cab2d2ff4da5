"""A real `pseudocc serve`, on a free port of loopback."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import httpx

PATIENCE = 180

DOUBLE = "INPUT n\nOUTPUT n * 2\n"
ENDLESS = "INPUT n\nWHILE n > 0\n    n ← n MOD 7 + 1\nENDWHILE\nOUTPUT n\n"
# Nothing can pass, and most of the programs that are tried run into the time limit.
SLOW_SEARCH = {"text": ENDLESS, "tests": [{"input": "1", "expected": "never"}], "budget": 1000}
# Only with `<=` does it add up to 6 for the input 3.
SLIP = (
    "INPUT n\ntotal ← 0\ni ← 1\nWHILE i < n\n    total ← total + i\n    i ← i + 1\nENDWHILE\n"
    "OUTPUT total\n"
)


@dataclass(frozen=True)
class Served:
    process: subprocess.Popen
    address: str
    api: httpx.Client

    @property
    def origin(self) -> str:
        return self.address.partition("/#")[0]


@contextlib.contextmanager
def served(**popen) -> Iterator[Served]:
    command = [sys.executable, "-P", "-m", "pseudocc", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            address = process.stdout.readline().strip()
            origin, token = address.split("/#token=")
            with httpx.Client(
                base_url=f"{origin}/api/v1",
                headers={"Authorization": f"Bearer {token}"},
                timeout=PATIENCE,
                trust_env=False,
            ) as api:
                yield Served(process, address, api)
        finally:
            process.terminate()
