"""The judge against one plain compile and run for each candidate.

Both sides get the same 100 similar candidates, a fifth of them with a compile error, and the same
5 tests; both run every test, on one core at a time. Their verdicts must agree.
"""

import argparse
import itertools
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from pseudocc.judge import Compiler, Judge, TestCase

HEADERS = {"bits": ["bits/stdc++.h"], "needed": ["algorithm", "iostream", "vector"]}
PROGRAM = """{includes}
using namespace std;
{data}
int main() {{
  int n;
  cin >> n;
  vector<int> a(n);
  for (int i = 0; i < n; i++) cin >> a[i];
  {order};
  long long total = {start};
  for (int i = 1; i < n; i++) {{
    {step};
  }}
  {printing};
  return 0;
}}
"""
WITHOUT_STATIC_DATA = {"data": "", "printing": "cout << total << endl"}
WITH_STATIC_DATA = {
    "data": "long long totals[100000];",
    "printing": 'totals[n] = total; cout << totals[n] << "\\n"',
}
JUDGE_REPEATS = 5
ORDERS = ("reverse(a.begin(), a.end())", "swap(a[0], a[1])", "a[0] = 0", "sort(a.begin(), a.end())")
STARTS = ("1", "n", "a[0]", "-1", "0")
STEPS = (
    "total += a[i]",
    "total += a[i] - a[i - 1]",
    "total += a * i",  # Does not compile.
    "total = max(total, 1LL * a[i])",
    "total += 1LL * a[i] * i",
)


def candidates(headers: Sequence[str], static_data: bool) -> list[str]:
    includes = "\n".join(f"#include <{header}>" for header in headers)
    parts = {"includes": includes} | (WITH_STATIC_DATA if static_data else WITHOUT_STATIC_DATA)
    return [
        PROGRAM.format(**parts, order=order, start=start, step=step)
        for order, start, step in itertools.product(ORDERS, STARTS, STEPS)
    ]


def make_tests() -> list[TestCase]:
    chance = random.Random(0)
    tests = []
    for size in (3, 5, 10, 50, 100):
        values = [chance.randrange(1000) for _ in range(size)]
        total = sum(index * value for index, value in enumerate(sorted(values)))
        tests.append(TestCase(str(size), f"{size}\n{' '.join(map(str, values))}\n", f"{total}\n"))
    return tests


def plain_verdict(compiler: Compiler, source: str, tests: Sequence[TestCase]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file, program = Path(folder, "a.cpp"), Path(folder, "a.out")
        file.write_text(source)
        command = [*compiler.command, f"-std={compiler.standard}", file, "-o", program]
        if subprocess.run(command, capture_output=True).returncode:
            return "compile_error"
        passed = [
            subprocess.check_output(program, input=test.input, text=True) == test.expected
            for test in tests
        ]
        return "accepted" if all(passed) else "wrong_answer"


def timed(work: Callable[[], list[str]]) -> tuple[list[str], float, float]:
    """The verdicts, and the wall time and CPU time that they took."""
    wall, cpu = time.perf_counter(), sum(os.times()[:4])
    verdicts = work()
    return verdicts, time.perf_counter() - wall, sum(os.times()[:4]) - cpu


def compare(headers: Sequence[str], every: int, static_data: bool) -> None:
    sources, tests = candidates(headers, static_data), make_tests()

    def together() -> list[str]:
        return [one.verdict for one in Judge().judge_batch(sources, tests, all_tests=True)]

    together()  # Fills the cache.
    compiler, sample = Judge().compiler, sources[::every]
    # By turns, so that a change in the machine's load falls on both sides.
    repeats, plain = [], []
    plain_wall = plain_cpu = 0.0
    for turn in range(JUDGE_REPEATS):
        repeats.append(timed(together))
        share = sample[
            turn * len(sample) // JUDGE_REPEATS : (turn + 1) * len(sample) // JUDGE_REPEATS
        ]
        found, wall, cpu = timed(
            lambda share=share: [plain_verdict(compiler, s, tests) for s in share]
        )
        plain, plain_wall, plain_cpu = plain + found, plain_wall + wall, plain_cpu + cpu
    verdicts, wall, cpu = sorted(repeats, key=lambda each: each[2])[JUDGE_REPEATS // 2]
    if plain != verdicts[::every]:
        raise SystemExit("the verdicts differ")
    _, alone, _ = timed(lambda: [Judge().judge(sources[-1], tests).verdict])
    scale = len(sources) / len(sample)
    plain_wall, plain_cpu = plain_wall * scale, plain_cpu * scale
    print(" ".join(f"<{header}>" for header in headers))
    print(f"  plain  {plain_wall:7.2f} s wall {plain_cpu:7.2f} s CPU (from {len(sample)} timed)")
    print(f"  judge  {wall:7.2f} s wall {cpu:7.2f} s CPU (median of {JUDGE_REPEATS})")
    print(f"  ratio  {plain_wall / wall:7.1f}        {plain_cpu / cpu:7.1f}")
    print(f"  one candidate by itself: {alone:.2f} s wall")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headers", choices=HEADERS, help="only one of the two kinds of program")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="time the plain way on every Nth only"
    )
    parser.add_argument("--static-data", action="store_true", help="add a global and a string")
    arguments = parser.parse_args()
    judge = Judge()
    print(f"{judge.compiler.signature}; {judge.containment}")
    for name in [arguments.headers] if arguments.headers else HEADERS:
        compare(HEADERS[name], arguments.every, arguments.static_data)


if __name__ == "__main__":
    main()
