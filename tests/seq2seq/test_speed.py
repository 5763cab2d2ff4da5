"""What makes training fast must leave its results alone."""

import pytest
import torch
from safetensors.torch import load_file

from benchmarks import trainer
from pseudocc.diagnostics import InputError
from pseudocc.seq2seq import Pair, TaskData, build_model, export, load_generator, load_model
from pseudocc.seq2seq.networks.adapters import add_adapters, merge_adapters
from pseudocc.seq2seq.training.learner import Learner
from pseudocc.seq2seq.training.processes import join_processes
from pseudocc.seq2seq.training.run import train_once
from tests.seq2seq.test_setups import WORDS, batch_of, sharing, weights_of
from tests.seq2seq.test_training import SHORT, Interrupted, assert_same_model, interrupt_at
from tests.seq2seq.tiny import DATA, PAIRS, recipe

TRIM, ADAPT = "vocabulary.trim=true", "model.adapter_rank=4"


def test_the_losses_are_those_of_transformers_trainer(checkpoints):
    name, pairs = str(checkpoints / "bart"), PAIRS * 4
    expected = trainer.their_losses(name, pairs)
    assert len(expected) == 5
    assert trainer.our_losses(name, pairs) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("native", "dtype"), [(False, torch.float32), (True, torch.bfloat16)])
def test_auto_precision_follows_the_processor(checkpoints, monkeypatch, native, dtype):
    if torch.accelerator.is_available():
        pytest.skip("the accelerator decides")
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    run = recipe(checkpoints, "bart", "train.precision=auto")
    assert Learner(build_model(run), run.train, join_processes()).dtype == dtype


@pytest.mark.parametrize("setup", ["bart", "gpt", "bert2gpt"])
def test_trimming_keeps_the_logits_of_the_tokens_that_stay(checkpoints, setup):
    data = TaskData({"train": [Pair("a b", "b a")]})
    whole, cut = (build_model(recipe(checkpoints, setup, *more), data) for more in ((), (TRIM,)))
    own = {name: t for name, t in weights_of(whole).items() if "cross" in name}
    cut.network.model.load_state_dict(own, strict=False)
    before, after = (m.network(*batch_of(m, data.pools["train"])[:3]) for m in (whole, cut))
    assert cut.target.tokenizer.token_to_id("Ġc") is None
    torch.testing.assert_close(after, before[..., cut.target.origins])


def test_a_trimmed_vocabulary_spells_what_it_lost(checkpoints):
    data = TaskData({"train": [Pair("a b b", "b b c c [X]")]}, tokens=["[X]"])
    words = build_model(recipe(checkpoints, "bart", TRIM, "vocabulary.min_count=2"), data).target
    assert words.encode(["x a", "x b", "[X]"]).lengths.tolist() == [3, 2, 1]
    assert words.round_trip(["x a [X] é 字"]) == ["x a [X] é 字"]


def test_trimming_wordpieces_keeps_their_own_embeddings(checkpoints, tmp_path):
    pieces = TaskData({"train": [Pair("cat cat dog dog", "")]})
    new = ("vocabulary.kind=wordpiece", "train.steps=1", f"out={tmp_path}")
    train_once(recipe(checkpoints, "mlm", *new), pieces)
    data = TaskData({"train": [Pair("dog", "dog")]}, tokens=["[X]"])
    model = build_model(recipe(checkpoints, "bertshare", TRIM, f"model.bert={tmp_path}"), data)
    assert model.source.encode(["dog", "cat", "[X]"]).lengths.tolist() == [1, 3, 1]
    whole = load_model(tmp_path)
    stored = weights_of(whole)[WORDS.replace("encoder", "bert")][whole.source.id_of("dog")]
    assert torch.equal(weights_of(model)[WORDS][model.source.id_of("dog")], stored)


@pytest.mark.parametrize("setup", ["bart", "bertshare", "bert2gpt", "gpt"])
def test_merged_adapters_compute_the_same(checkpoints, setup):
    model = build_model(recipe(checkpoints, setup))
    network, batch, shared = model.network, batch_of(model, PAIRS)[:3], sharing(model)
    names, plain = list(weights_of(model)), network(*batch)
    add_adapters(network.model, 4, model.warm)
    assert torch.equal(network(*batch), plain)
    for name, parameter in network.named_parameters():
        assert parameter.requires_grad or "cross" not in name
        if name.endswith(".up"):
            torch.nn.init.normal_(parameter, std=0.02)
    adapted = network(*batch)
    merge_adapters(network.model)
    assert not torch.allclose(adapted, plain, atol=1e-2)
    torch.testing.assert_close(network(*batch), adapted, atol=1e-4, rtol=0)
    assert (list(weights_of(model)), sharing(model)) == (names, shared)


def test_a_trimmed_model_with_adapters_learns_and_exports(checkpoints, tmp_path):
    data = TaskData(DATA.pools, [*PAIRS, Pair("z", "unseen 字")])
    train_once(recipe(checkpoints, "bart", TRIM, ADAPT, f"out={tmp_path}"), data)
    for convert in (False, True):
        outputs = load_generator(tmp_path, convert).generate([pair.source for pair in PAIRS])
        assert [best.text for (best,) in outputs] == [pair.target for pair in PAIRS]
    export(tmp_path, tmp_path / "exported", "float32")
    exact, exported = (
        [[output.score for output in found] for found in each.generate(["a b", "c"], count=3)]
        for each in map(load_generator, (tmp_path, tmp_path / "exported"))
    )
    torch.testing.assert_close(exported, exact, atol=1e-3, rtol=0)


@pytest.mark.parametrize("precision", ["float32", "bfloat16"])
def test_adapters_go_on_from_a_model_and_resume(checkpoints, tmp_path, precision):
    def run(name, *more):
        return recipe(checkpoints, "scratch", SHORT, f"out={tmp_path / name}", *more)

    train_once(run("first"), DATA)
    more = (ADAPT, f"model.start_from={tmp_path}/first", "train.checkpoint_every=2")
    more += ("train.ema=0.9", "train.patience=9", f"train.precision={precision}")
    with pytest.raises(Interrupted):
        train_once(run("broken", *more), DATA, interrupt_at(5))
    train_once(run("broken", *more), DATA)
    train_once(run("whole", *more), DATA)
    assert_same_model(tmp_path / "broken", tmp_path / "whole")
    before, after = (load_file(tmp_path / n / "model.safetensors") for n in ("first", "whole"))
    name = "model.encoder.layers.0.fc1.weight"
    assert torch.linalg.matrix_rank(after[name] - before[name], atol=0.01) in (1, 2, 3, 4)


@pytest.mark.parametrize(
    ("setup", "more", "message"),
    [
        ("rnd2rnd", (), "no trained layer"),
        ("bert2rnd", ("train.freeze_warm_steps=1",), "exclude each other"),
        ("llama", (), "its checkpoint whole"),
    ],
)
def test_impossible_adapters_are_explained(checkpoints, tmp_path, setup, more, message):
    with pytest.raises(InputError, match=message):
        train_once(recipe(checkpoints, setup, ADAPT, f"out={tmp_path}", *more), DATA)
