"""Runs each paired program in the given files, and names those that fail."""

import argparse
import sys
from pathlib import Path

from pseudocc.reader.training.pairs import read_programs
from pseudocc.reader.training.running import BrokenPairError, output_of


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--drop", action="store_true", help="remove the programs that fail")
    parser.add_argument("--show", action="store_true", help="print what each program prints")
    arguments = parser.parse_args()
    total = good = 0
    for path in arguments.files:
        programs, kept = read_programs(path), []
        for program in programs:
            try:
                output = output_of(program)
            except BrokenPairError as error:
                print(f"{path}: {program.name}: {error}")
                continue
            kept.append(program)
            if arguments.show:
                print(f"{program.name}: {output!r}")
        if arguments.drop and kept != programs:
            path.write_text("".join(map(str, kept)), encoding="utf-8")
        total, good = total + len(programs), good + len(kept)
    print(f"{good} of {total} programs run")
    return int(good < total and not arguments.drop)


if __name__ == "__main__":
    sys.exit(main())
