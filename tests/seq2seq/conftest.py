import pytest
import torch

from pseudocc.cli import main
from tests.seq2seq import tiny


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("checkpoints")
    tiny.write_checkpoints(folder)
    return folder


@pytest.fixture(autouse=True)
def one_thread():
    """CTranslate2 changes the process's thread count, which changes the last bits of a sum."""
    torch.set_num_threads(1)


@pytest.fixture
def model_command(capsys):
    """Runs `pseudocc model ...`, and returns its status, its output and its messages."""

    def run(*arguments, overrides=()):
        sets = [part for override in overrides for part in ("--set", override)]
        with pytest.raises(SystemExit) as ending:
            main(["model", *map(str, arguments), *sets])
        return ending.value.code, *capsys.readouterr()

    return run
