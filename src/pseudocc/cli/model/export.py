"""`pseudocc model export`."""

from pathlib import Path
from typing import Annotated

import typer

from pseudocc.cli.messages import say
from pseudocc.cli.model.extra import train_extra
from pseudocc.cli.options import Force


def export(
    model: Annotated[Path, typer.Argument(help="A trained model's folder.")],
    out: Annotated[Path, typer.Option(help="The folder to write.")],
    quantization: Annotated[str, typer.Option(help="int8, int16, float16 or float32.")] = "int8",
    force: Force = False,
) -> None:
    """Convert a BART-shaped model for CTranslate2, which needs no PyTorch."""
    with train_extra():
        from pseudocc.seq2seq.conversion import export as convert

        convert(model, out, quantization, force)
    say(f"wrote {out}")
