"""Time whole commands: `translate` beside one plain compile, and `run` beside an interpreter.

    python benchmarks/latency.py [--repeats N] [--sizes 20 200 2000] [--beancode PATH] [--other SRC]

Each figure is the median of the repeats, after a run that warms the caches. Each ratio is of
commands that took turns. CPU time counts child processes too. Memory is given for the largest
single process and, on Linux, for the whole tree of processes at its fullest.

beancode interprets Cambridge pseudocode, and comes with the `benchmark` extra. `--other` names the
`src` folder of another version of pseudocc, to time beside this one.
"""

import argparse
import contextlib
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MEMORY_TARGET_MB = 400
PSEUDOCC = [sys.executable, "-m", "pseudocc"]

PROGRAM = """\
create integer n
read n
create integers total and largest with total = 0, largest = 0
for i = 0 to n exclusive
    create integer x
    read x
    add x to total
    if x is greater than largest
        set largest to x
print total, space and largest
"""
TESTS = {"3\n1 2 3\n": "6 3\n", "1\n7\n": "7 7\n", "0\n": "0 0\n"}
PLAIN = """\
#include <bits/stdc++.h>
using namespace std;
int main() { int n; cin >> n; cout << n << endl; }
"""
SEVEN_LINES = """\
DECLARE Total : INTEGER
DECLARE Count : INTEGER
Total <- 0
FOR Count <- 1 TO 10
    Total <- Total + Count
NEXT Count
OUTPUT "The total is ", Total
"""
SIEVE = """\
DECLARE Crossed : ARRAY[1:200000] OF BOOLEAN
DECLARE Primes : INTEGER
DECLARE Number : INTEGER
DECLARE Multiple : INTEGER
FOR Number <- 1 TO 200000
    Crossed[Number] <- FALSE
NEXT Number
Primes <- 0
FOR Number <- 2 TO 200000
    IF NOT Crossed[Number] THEN
        Primes <- Primes + 1
        Multiple <- Number * 2
        WHILE Multiple <= 200000 DO
            Crossed[Multiple] <- TRUE
            Multiple <- Multiple + Number
        ENDWHILE
    ENDIF
NEXT Number
OUTPUT Primes
"""
_OPERATORS = ("+", "-", "*")
_COMPARISONS = ("is less than", "is greater than", "is equal to", "is not equal to", "<=", ">=")
_SYLLABLES = [c + v for c in "bdgklmprvz" for v in "aeiou"]


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    largest_mb: float
    tree_mb: float
    output: bytes


def varied_program(length: int) -> str:
    """So many lines, with names, numbers and shapes that differ, so that no memo flatters them."""
    generator = random.Random(length)
    names = ["total"]

    def expression() -> str:
        words = [generator.choice(names)]
        for _ in range(generator.randrange(4)):
            operand = generator.choice([generator.choice(names), str(generator.randrange(1, 99))])
            words += [generator.choice(_OPERATORS), operand]
        return " ".join(words)

    def action() -> str:
        forms = (
            "set {0} to {1}",
            "{0} = {1}",
            "add {1} to {0}",
            "decrease {0} by {1}",
            "print {1}",
        )
        return generator.choice(forms).format(generator.choice(names), expression())

    lines = ["create integer total = 0"]
    while len(lines) < length:
        kind = generator.randrange(5) if length - len(lines) > 1 else 0
        if kind < 2:
            lines.append(action())
        elif kind == 2:
            names.append(f"{''.join(generator.sample(_SYLLABLES, 2))}{len(names)}")
            lines += [f"create integer {names[-1]}", f"read {names[-1]}"]
        elif kind == 3:
            condition = f"{expression()} {generator.choice(_COMPARISONS)} {expression()}"
            lines += [f"if {condition}", f"    {action()}"]
        else:
            lines += [f"for i = 1 to {expression()} inclusive", f"    {action()}"]
    return "\n".join(lines) + "\n"


def measure(commands: list[list[str]], folder: Path, repeats: int) -> list[Usage]:
    """The commands take turns, so that a change in the machine's load falls on all alike."""
    outputs = [_run(command, folder).output for command in commands]
    rounds = [[_run(command, folder) for command in commands] for _ in range(repeats)]
    return [
        Usage(
            statistics.median(run.seconds for run in runs),
            statistics.median(run.cpu_seconds for run in runs),
            statistics.median(run.largest_mb for run in runs),
            _run(command, folder, watch=True).tree_mb,  # Watching costs time, so it is done apart.
            output,
        )
        for command, output, *runs in zip(commands, outputs, *rounds, strict=True)
    ]


def _run(command: list[str], folder: Path, watch: bool = False) -> Usage:
    with tempfile.TemporaryFile() as log, tempfile.TemporaryFile() as output:
        start, tree_mb = time.perf_counter(), 0.0
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=log
        )
        while not (ended := os.wait4(process.pid, os.WNOHANG if watch else 0))[0]:
            tree_mb = max(tree_mb, _tree_mb(process.pid))
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode()[-2000:]}")
        output.seek(0)
        used = ended[2]
        largest_mb = used.ru_maxrss / 1024 ** (1 + (sys.platform == "darwin"))
        return Usage(seconds, used.ru_utime + used.ru_stime, largest_mb, tree_mb, output.read())


def _tree_mb(pid: int) -> float:
    """Proportional set sizes, so that a page that two processes share counts once."""
    total = 0.0
    with contextlib.suppress(OSError):
        for line in Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines():
            total += int(line.split()[1]) / 1024 if line.startswith("Pss:") else 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_tree_mb(int(child)) for child in children.read_text().split())
    return total


class Report:
    """Prints each command's row as it is measured, and keeps the ratios for the end."""

    def __init__(self, folder: Path, repeats: int) -> None:
        self._folder, self._repeats = folder, repeats
        self.ratios = ["| Ratio | By the clock | In CPU time | Target |", "| --- " * 4 + "|"]
        print("| Command | Seconds | CPU seconds | Largest process, MB | All processes, MB |")
        print("| --- " * 5 + "|")

    def compare(
        self, title: str, command: list[str], rivals: list[tuple[str, list[str], float | None]]
    ) -> list[Usage]:
        """Each rival has a title, a command, and the most that our share of its time should be."""
        commands = [command, *(each for _, each, _ in rivals)]
        ours, *others = usages = measure(commands, self._folder, self._repeats)
        print(_row(title, ours))
        for (name, _, target), other in zip(rivals, others, strict=True):
            print(_row(name, other), flush=True)
            shares = ours.seconds / other.seconds, ours.cpu_seconds / other.cpu_seconds
            cells = [f"{title}, over {name}", *(f"{share:.2f}" for share in shares), target or ""]
            self.ratios.append(f"| {' | '.join(map(str, cells))} |")
        return usages


def _row(title: str, usage: Usage) -> str:
    tree = f"{usage.tree_mb:.0f}" if usage.tree_mb else "not measured"
    times = f"{usage.seconds:.2f} | {usage.cpu_seconds:.2f}"
    return f"| {title} | {times} | {usage.largest_mb:.0f} | {tree} |"


def _time_translating(report: Report, folder: Path, sizes: list[int], other: Path | None) -> Usage:
    (folder / "program.txt").write_text(PROGRAM)
    (folder / "plain.cpp").write_text(PLAIN)
    (folder / "tests").mkdir()
    for number, (given, expected) in enumerate(TESTS.items()):
        (folder / f"tests/{number}.in").write_text(given)
        (folder / f"tests/{number}.out").write_text(expected)
    plain = "a plain `g++` compile", ["g++", "plain.cpp"]
    command = [*PSEUDOCC, "translate", "program.txt", "--tests", "tests"]
    rivals = [(*plain, 0.4)]
    if other:
        rivals.append(("the other version", ["env", f"PYTHONPATH={other.resolve()}", *command], 1))
    small = report.compare(f"`translate`, 10 lines, {len(TESTS)} tests", command, rivals)[0]
    for size in sizes:
        (folder / "long.txt").write_text(varied_program(size))
        command, target = [*PSEUDOCC, "translate", "long.txt"], 4 if size == 2000 else None
        report.compare(f"`translate`, {size:,} lines, no tests", command, [(*plain, target)])
    return small


def _time_running(report: Report, folder: Path, beancode: str | None) -> None:
    for title, text, target in (("7 lines", SEVEN_LINES, 5), ("a sieve to 200,000", SIEVE, 0.18)):
        (folder / "exam.txt").write_text(text)
        rivals = [("beancode", [beancode, "exam.txt"], target)] if beancode else []
        usages = report.compare(f"`run`, {title}", [*PSEUDOCC, "run", "exam.txt"], rivals)
        if len({usage.output for usage in usages}) > 1:
            sys.exit(f"pseudocc and beancode print different results for {title}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--sizes", type=int, nargs="*", default=[20, 200, 2000])
    parser.add_argument("--beancode", type=os.path.abspath, default=shutil.which("beancode"))
    parser.add_argument("--other", type=Path, metavar="SRC")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        report = Report(folder := Path(name), arguments.repeats)
        small = _time_translating(report, folder, arguments.sizes, arguments.other)
        _time_running(report, folder, arguments.beancode)
    print("", *report.ratios, sep="\n")
    megabytes = max(small.largest_mb, small.tree_mb)
    print(f"\n10 lines take {megabytes:.0f} MB (target: {MEMORY_TARGET_MB}).")
    if not arguments.beancode:
        print("beancode was not found, so `run` has no ratios. Name it with --beancode.")


if __name__ == "__main__":
    main()
