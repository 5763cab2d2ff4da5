"""`pseudocc model generate`."""

import dataclasses
import json
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli.messages import say
from pseudocc.cli.model.extra import train_extra
from pseudocc.cli.model.options import AsJson, Columns, References
from pseudocc.cli.options import Force
from pseudocc.diagnostics import Diagnostic, InputError
from pseudocc.outputs import Inputs, Kind, Output, Standing, claim, json_keys, peek, plain_text

_RANKED_OUTPUTS = re.compile(r'\[\{"text": ".*", "score": ')


def generate(
    model: Annotated[Path, typer.Argument(help="A trained or an exported model's folder.")],
    sources: Annotated[
        str, typer.Argument(help="A file with one source on each line; - for standard input.")
    ] = "-",
    data: Annotated[
        Path | None, typer.Option(help="Take the sources from data in the task's own format.")
    ] = None,
    task: Annotated[
        str | None, typer.Option(help="The task of --data, if not the model's.")
    ] = None,
    references: References = None,
    columns: Columns = ("source", "target"),
    out: Annotated[Path | None, typer.Option("--out", "-o", help="Write to this file.")] = None,
    beam: Annotated[int | None, typer.Option(min=1, help="By default, the recipe's.")] = None,
    length_penalty: Annotated[
        float | None, typer.Option(min=0, max=10, help="By default, the recipe's.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, help="Outputs for each source, with --json.")] = 1,
    sample: Annotated[
        int | None, typer.Option(min=1, help="SPoC: the programs of `benchmark --sample N`.")
    ] = None,
    gold_prefix: Annotated[
        bool, typer.Option("--gold-prefix", help="SPoC: read gold code, not its own predictions.")
    ] = False,
    as_json: AsJson = False,
    force: Force = False,
) -> None:
    """Decode by beam search: a line for each source, or a SPoC split's ranked candidates."""
    from pseudocc.decoders import TASK
    from pseudocc.seq2seq.manifest import read_manifest

    manifest = read_manifest(model)
    task = task or manifest.task
    if data and sources != "-":
        raise InputError("give either a file of sources or --data, not both")
    if count > 1 and not as_json:
        raise InputError("--count needs --json")
    output = out and _claim(out, model, data or Path(sources), references, task, force)
    if data and task == TASK:
        with train_extra():
            text = _candidates(model, data, beam or manifest.decode.beam, sample, gold_prefix, out)
    elif sample or gold_prefix:
        raise InputError(f"--sample and --gold-prefix need --data and a model of the task `{TASK}`")
    else:
        from pseudocc.seq2seq.tasks.catalogue import read_examples
        from pseudocc.seq2seq.tasks.lines import decode, read_lines, split_lines

        if data:
            texts = [pair.source for pair in read_examples(task, data, references, columns)]
        elif sources == "-":
            texts = split_lines(decode(sys.stdin.buffer.read(), "<stdin>"))
        else:
            texts = read_lines(Path(sources))
        with train_extra():
            text = _outputs(model, texts, beam, count, length_penalty, as_json)
    if output:
        if aside := output.write(text):
            _warn(f"the old file may have been edited, so it is kept as {aside}")
        plain_text.remember(output.path)
    else:
        sys.stdout.write(text)


def _claim(
    out: Path, model: Path, data: Path, references: Path | None, task: str, force: bool
) -> Output:
    from pseudocc.seq2seq.folders import model_files
    from pseudocc.seq2seq.tasks.aligned import partners_of

    partners = partners_of(data) if task.startswith(("wmt", "gigaword")) else []
    inputs = Inputs(data, references, *partners, *model_files(model))
    return claim(out, Kind("an output of `pseudocc model generate`", _recognise), inputs, force)


def _recognise(path: Path) -> Standing:
    """The two JSON formats are known by their looks, even without their checksum."""
    standing = plain_text.recognise(path)
    if standing is Standing.FOREIGN and (
        json_keys(path) >= {"gold_prefix", "lines"} or _RANKED_OUTPUTS.match(peek(path))
    ):
        return Standing.UNPROVEN
    return standing


def _outputs(
    model: Path, texts: list[str], beam: int | None, count: int, alpha: float | None, as_json: bool
) -> str:
    from pseudocc.cli.model.progress import shown_count
    from pseudocc.seq2seq.decoding.loading import load_generator

    generator = load_generator(model)
    if long := generator.count_too_long(texts):
        limit = f"the model's {generator.manifest.max_source} tokens"
        _warn(f"{long:,} of {len(texts):,} sources are over {limit}, and are truncated")
    with shown_count(len(texts)) as progress:
        ranked = generator.generate(texts, beam, count, alpha, progress)
    if as_json:
        lines = (json.dumps([dataclasses.asdict(one) for one in outputs]) for outputs in ranked)
    else:
        lines = (" ".join(outputs[0].text.splitlines()) if outputs else "" for outputs in ranked)
    return "".join(f"{line}\n" for line in lines)


def _candidates(
    folder: Path, split: Path, width: int, sample: int | None, gold_prefix: bool, out: Path | None
) -> str:
    from pseudocc.cli.model.progress import shown_count
    from pseudocc.decoders import load_prefix_model
    from pseudocc.spoc.dataset import read_split
    from pseudocc.spoc.paper.candidates import as_json_lines, rank_lines

    if gold_prefix and not (out and "gold" in out.name):
        hint = "The benchmark labels its results with that name: --out gold-prefix.jsonl."
        raise InputError("--gold-prefix needs an --out whose name says `gold`", hint=hint)
    programs = read_split(split)
    if sample:
        from pseudocc.spoc.settings import Settings

        programs = Settings(split, Path(), sample=sample).choose(programs)
    model = load_prefix_model(folder)
    if gold_prefix:
        if model.settings.kind != "code":
            raise InputError("--gold-prefix needs a model that reads a prefix of code")
        _warn("these candidates use a gold prefix, which no user could give")
    with shown_count(sum(len(program.annotated_lines) for program in programs)) as progress:
        ranked = rank_lines(model, programs, width, gold_prefix, progress)
    return as_json_lines(programs, ranked, gold_prefix)


def _warn(message: str) -> None:
    say(Diagnostic("warning", message).render())
