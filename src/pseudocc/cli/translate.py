"""`pseudocc translate`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

import pseudocc
from pseudocc.cli import options
from pseudocc.cli.languages import LANGUAGES
from pseudocc.cli.messages import explain
from pseudocc.cli.progress import search_status
from pseudocc.cli.saving import save
from pseudocc.cli.sources import STANDARD_INPUT, display_name, read_source
from pseudocc.diagnostics import InputError
from pseudocc.judge import Limits, load_tests
from pseudocc.outputs import Inputs, Output, claim
from pseudocc.serialise import error_to_json, read_pins, to_json
from pseudocc.source import decode
from pseudocc.translation import Target


def translate(
    files: Annotated[list[str], typer.Argument(help="Pseudocode; - is standard input.")],
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for several."),
    ] = None,
    to: Annotated[
        Target | None, typer.Option(help="The language: C++, unless -o names a .py or an .ir file.")
    ] = None,
    force: options.Force = False,
    tests: options.Tests = None,
    budget: options.Budget = 100,
    compare: Annotated[
        Literal["tokens", "exact", "values"],
        typer.Option(help="How to compare output. `values` takes the results in any wording."),
    ] = "tokens",
    tolerance: options.Tolerance = None,
    strict: options.Strict = False,
    style: options.Style = None,
    comments: Annotated[bool, typer.Option(help="Put the pseudocode beside its code.")] = True,
    prompts: options.Prompts = True,
    pins: Annotated[
        Path | None, typer.Option(help="A file of `LINE: C++` lines that the search must keep.")
    ] = None,
    model: options.Model = None,
    reader: options.Reader = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each line's C++, confidence and alternatives.")
    ] = False,
    time_limit: options.TimeLimit = Limits.cpu_seconds,
    wall_limit: options.WallLimit = None,
    memory_limit: options.MemoryLimit = Limits.memory_mb,
    output_limit: options.OutputLimit = Limits.output_mb,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Translate pseudocode into C++ or Python that compiles and passes your tests."""

    into_folder = output is not None and (output.endswith("/") or Path(output).is_dir())
    many = len(files) > 1 or into_folder
    _check_usage(files, output, many, pins, cluster)
    arguments: dict[str, Any] = {
        "tests": load_tests(tests) if tests else None,
        "to": _language(to, None if into_folder else output, many),
        "budget": budget,
        "compare": compare,
        "tolerance": tolerance,
        "strict": strict,
        "style": style,
        "comments": comments,
        "prompts": prompts,
        "pins": read_pins(decode(read_source(pins)), str(pins)) if pins else None,
        "model": model and model.resolve(),
        "reader": options.reader_place(reader),
        "lines": as_json,
        "limits": Limits(time_limit, wall_limit, memory_limit, output_limit),
    }
    inputs = Inputs(*files, tests, pins, model)
    if many and output:
        from pseudocc.batch import open_workers
        from pseudocc.cli.many import translate_many

        with open_workers(jobs, cluster) as workers:
            status = translate_many(files, Path(output), inputs, arguments, workers, as_json, force)
    else:
        target = Path(output) if output and output != "-" else None
        status = _translate_one(files[0], target, inputs, arguments, as_json, force)
    raise typer.Exit(status)


def _check_usage(
    files: list[str], output: str | None, many: bool, pins: Path | None, cluster: str | None
) -> None:
    if many and (output in (None, "", "-") or Path(output or "").is_file()):
        raise InputError("several files need a folder to go to", hint="Add -o out/.")
    if many and STANDARD_INPUT in files:
        raise InputError("standard input has no name to give its program", hint="Add -o NAME.cpp.")
    if pins and len(files) > 1:
        raise InputError("pins belong to the lines of one file", hint="Translate it by itself.")
    if cluster and not many:
        raise InputError("--cluster is for several files", hint="Add -o out/, or leave it out.")


def _language(to: Target | None, output: str | None, many: bool) -> Target:
    """A file is never written in one language under another's suffix."""
    suffix = Path(output or "").suffix.lower()
    named = next((name for name, each in LANGUAGES.items() if each.suffix == suffix), None)
    if named and many:
        hint = f"Use --to {named} -o out/."
        raise InputError("several files need a folder to go to", hint=hint)
    if named and to and named != to:
        message = (
            f"--to asks for {LANGUAGES[to].name}, but this name is for {LANGUAGES[named].name}"
        )
        raise InputError(message, None, f"End the name in {LANGUAGES[to].suffix}.", output or "")
    return to or named or "cpp"


def _translate_one(
    file: str,
    target: Path | None,
    inputs: Inputs,
    arguments: dict[str, Any],
    as_json: bool,
    force: bool,
) -> int:
    name = display_name(file)
    try:
        source = read_source(file)
        output = target and _claim(target, source, inputs, arguments, force)
        with search_status() as progress:
            translation = pseudocc.translate(source, progress=progress, **arguments)
    except InputError as error:
        error.file = error.file or name
        if as_json:
            print(json.dumps({"file": name, **error_to_json(error)}))
        raise
    if output:
        save(translation, file, output)
    if as_json:
        print(json.dumps({"file": name, **to_json(translation)}))
    elif not target:
        sys.stdout.write(translation.code)
    sys.stdout.flush()  # On a terminal, the messages belong below the program.
    explain(translation, name)
    return 0 if translation.ok else 1


def _claim(
    target: Path, source: bytes, inputs: Inputs, arguments: dict[str, Any], force: bool
) -> Output:
    def is_this_translation(text: str) -> bool:
        """Without comments or a stamp, nothing else tells our C++ from a person's."""
        if arguments["comments"] or "//" in text or "int main() {" not in text:
            return False
        untested: dict[str, Any] = arguments | {"tests": None, "check": False}
        return text == pseudocc.translate(source, **untested).code

    return claim(target, LANGUAGES[arguments["to"]].kind(is_this_translation), inputs, force)
