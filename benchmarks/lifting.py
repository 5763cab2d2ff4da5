"""Counts the gold lines of a split that lift into the IR, each in the scope of the lines before."""

import argparse
from collections import Counter
from pathlib import Path

from pseudocc.ir import nodes as ir
from pseudocc.propose.lifted import in_cpp
from pseudocc.spoc.dataset import read_split
from pseudocc.spoc.training.examples import Example, examples_of

LIFTED = "lifted wholly"
KINDS = (LIFTED, "lifted, with a piece of C++'s library", "opaque", "refused by the type checker")


def kind_of(example: Example) -> str:
    line = in_cpp(example.code, example.scope)
    return KINDS[3 if line.faults else 2 if line.has(ir.Opaque) else int(line.has(ir.Native))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", type=Path, help="the development split")
    parser.add_argument("--show", action="store_true", help="list the lines that don't lift wholly")
    arguments = parser.parse_args()
    programs = read_split(arguments.split)
    examples = [example for program in programs for example in examples_of(program)]
    kinds = list(map(kind_of, examples))
    for example, kind in zip(examples, kinds, strict=True):
        if arguments.show and kind != LIFTED:
            print(f"{kind}: {example.code}")
    total, counts = sum(len(program.annotated_lines) for program in programs), Counter(kinds)
    rows = {kind: counts[kind] for kind in KINDS} | {"not whole statements": total - len(examples)}
    for kind, count in rows.items():
        print(f"{count:7} {count / total:7.2%}  {kind}")
    print(f"{total:7}          annotated lines")


if __name__ == "__main__":
    main()
