"""Loading a model of Koyluoglu et al.'s kind, to propose lines with."""

from collections.abc import Sequence
from pathlib import Path

from pseudocc.diagnostics import InputError
from pseudocc.propose.model.prefix import Hypotheses, PrefixModel, PrefixSettings

TASK = "spoc-prefix"


def load_prefix_model(folder: Path | str) -> PrefixModel:
    """The model in a trained or an exported folder, on CTranslate2 if that can run it."""
    from pseudocc.seq2seq.manifest import read_manifest
    from pseudocc.seq2seq.schema import from_table

    manifest = read_manifest(Path(folder))
    if manifest.task != TASK:
        message = f"this model's task is `{manifest.task or 'none'}`, not translating pseudocode"
        hint = f"Give a model that was trained on `spoc-lines` or `{TASK}`."
        raise InputError(message, hint=hint, file=str(folder))
    settings = from_table(PrefixSettings, manifest.settings, "settings")
    try:
        from pseudocc.seq2seq.decoding.loading import load_generator

        generator = load_generator(folder, convert=True)
    except ModuleNotFoundError as error:
        hint = "Install the training libraries: pip install 'pseudocc[train]'"
        raise InputError(f"this model needs `{error.name}`", None, hint, str(folder)) from error

    def decode(inputs: Sequence[str], width: int) -> list[Hypotheses]:
        ranked = generator.generate(inputs, beam=width, count=width, length_penalty=0)
        return [[(output.text, output.score) for output in outputs] for outputs in ranked]

    return PrefixModel(decode, settings, generator.target.round_trip(["++"]) == ["+ +"])
