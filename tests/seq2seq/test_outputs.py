"""What the `model` commands may replace."""

import shutil

import pytest

from pseudocc.seq2seq import build_model, save_model
from pseudocc.seq2seq.folders import RUN
from pseudocc.seq2seq.weights import write_tensors
from tests.seq2seq.test_training import command
from tests.seq2seq.tiny import DATA, recipe, settings


@pytest.fixture
def model(checkpoints, tmp_path):
    save_model(build_model(recipe(checkpoints, "scratch"), DATA), tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture
def train(checkpoints, tmp_path):
    return command(tmp_path, settings(checkpoints, "scratch", "train.steps=2"))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["build", "train", "train --restart", "export"])
def test_another_model_is_replaced_only_by_force(
    checkpoints, tmp_path, model, train, model_command, name
):
    out = shutil.copytree(checkpoints / "gpt", tmp_path / "theirs")
    before = contents(out)
    arguments = {
        "build": ("build", "bertshare", "--bert", checkpoints / "bert"),
        "train": train,
        "train --restart": (*train, "--restart"),
        "export": ("export", model),
    }[name]
    status, _, messages = model_command(*arguments, "--out", out)
    assert (status, "--force" in messages, contents(out)) == (2, True, before)
    assert model_command(*arguments, "--out", out, "--force")[0] == 0
    assert (out / "model.safetensors").exists() == (name != "export")
    assert model_command(*arguments, "--out", out)[0] == 0


def test_a_trained_model_is_not_replaced_by_a_build_or_an_export(
    checkpoints, tmp_path, model, train, model_command
):
    out = tmp_path / "run"
    model_command(*train, "--out", out)
    before = contents(out)
    assert model_command("build", "gpt", "--gpt", checkpoints / "gpt", "--out", out)[0] == 2
    assert model_command("export", model, "--out", out)[0] == 2
    assert contents(out) == before


def test_not_even_force_replaces_the_model_that_is_read(model, train, model_command):
    before = contents(model)
    for arguments in (
        (*train, "--set", f"model.start_from={model}", "--restart"),
        ("build", "bert2bert", "--bert", model),
        ("export", model),
    ):
        status, _, messages = model_command(*arguments, "--out", model, "--force")
        assert (status, "would overwrite an input" in messages) == (2, True)
    assert contents(model) == before


def test_only_our_checkpoint_marks_a_run(tmp_path):
    write_tensors(tmp_path / "checkpoint.safetensors", {})
    assert not RUN.recognise(tmp_path)
    write_tensors(tmp_path / "checkpoint.safetensors", {}, run='{"format": 1}')
    assert RUN.recognise(tmp_path)


def test_predictions_replace_only_predictions(tmp_path, model, model_command):
    files = {"q.tsv": "a\tb\n", "t.en": "a\n", "t.de": "b\n", "notes.txt": "mine\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)

    def generate(data, task, out, *flags):
        arguments = ("--data", tmp_path / data, "--task", task, "--out", tmp_path / out, *flags)
        return model_command("generate", model, *arguments)[0]

    assert generate("q.tsv", "pairs", "q.tsv", "--force") == 2
    assert generate("q.tsv", "pairs", "model/config.json", "--force") == 2
    assert generate("t.en", "wmt-en-de", "t.de", "--force") == 2
    assert generate("q.tsv", "pairs", "notes.txt") == 2
    assert contents(tmp_path) == before
    assert [generate("q.tsv", "pairs", "model/test.txt") for _ in range(2)] == [0, 0]
    (tmp_path / "model/test.txt").write_text("corrected\n")
    assert generate("q.tsv", "pairs", "model/test.txt") == 2

    assert generate("q.tsv", "pairs", "ranked.jsonl", "--json") == 0
    (tmp_path / ".ranked.jsonl.pseudocc").unlink()
    assert generate("q.tsv", "pairs", "ranked.jsonl", "--json") == 0
