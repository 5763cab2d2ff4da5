import numpy as np
import pytest
import torch
import transformers
from safetensors.torch import load_file

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq import (
    Pair,
    TaskData,
    build_model,
    count_parameters,
    load_generator,
    load_model,
    read_recipe,
    save_model,
)
from pseudocc.seq2seq.training.events import ignore
from pseudocc.seq2seq.training.examples import collate, encode_pairs
from pseudocc.seq2seq.training.learner import summed_loss
from pseudocc.seq2seq.training.run import train_once
from tests.seq2seq.tiny import DATA, PAIRS, SETUPS, recipe

TWO_LAYERS = ("model.encoder_layers=2", "model.decoder_layers=2")
VARIANTS = [(setup,) for setup in SETUPS]
VARIANTS += [(setup, "model.layerwise=true", *TWO_LAYERS) for setup in ("bertshare", "bert2gpt")]
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda v: "-".join(v[:2]))
ENCODER_QUERY = "encoder.encoder.layer.0.attention.self.query.weight"
DECODER_QUERY = "decoder.bert.encoder.layer.0.attention.self.query.weight"
WORDS = "encoder.embeddings.word_embeddings.weight"


def batch_of(model, pairs):
    examples = encode_pairs(model, pairs, "error", "test", ignore)
    return collate(model, examples, np.arange(len(pairs)), np.random.default_rng(0))


def weights_of(model):
    return model.network.model.state_dict(keep_vars=True)


def sharing(model):
    groups = {}
    for name, tensor in weights_of(model).items():
        groups.setdefault(tensor.data_ptr(), []).append(name)
    return sorted(names for names in groups.values() if len(names) > 1)


@pytest.mark.parametrize("setup", SETUPS)
def test_learns_a_task_and_generates_it_back(checkpoints, tmp_path, setup):
    history = train_once(recipe(checkpoints, setup, f"out={tmp_path}"), DATA)
    outputs = load_generator(tmp_path).generate([pair.source for pair in PAIRS])
    assert [best.text for (best,) in outputs] == [pair.target for pair in PAIRS]
    assert history.validations[-1].exact == 100


@each_variant
def test_the_decoder_sees_the_source_and_the_past_only(checkpoints, variant):
    model = build_model(recipe(checkpoints, *variant), DATA)
    pairs = [Pair("a b", "a b c"), Pair("a b", "a b a"), Pair("a c", "a b c")]
    base, later, other_source = model.network(*batch_of(model, pairs)[:3])
    torch.testing.assert_close(base[:3], later[:3])
    assert not torch.allclose(base[3], later[3], atol=1e-4)
    assert not torch.allclose(base[0], other_source[0], atol=1e-4)


@each_variant
def test_padding_is_not_in_the_loss(checkpoints, variant):
    model = build_model(recipe(checkpoints, *variant), DATA)

    def loss(*pairs):
        batch = batch_of(model, pairs)
        return summed_loss(model.network(*batch[:3]), batch.labels, smoothing=0.1)

    first, second = Pair("a", "a b c a"), Pair("a b c a b", "c")
    torch.testing.assert_close(loss(first, second), loss(first) + loss(second))


@pytest.mark.parametrize("variant", [*VARIANTS, ("mlm",), ("llama",)], ids="-".join)
@pytest.mark.parametrize("count", [1, 3])
def test_packing_changes_no_logit_and_no_gradient(checkpoints, variant, count):
    model = build_model(recipe(checkpoints, *variant), DATA)
    batch = batch_of(model, [Pair("a b", "a b c a"), Pair("a b c a b", "c"), Pair("c", "")][:count])
    wanted, parameters = batch.labels >= 0, list(model.network.parameters())
    padded, packed = (
        (logits, torch.autograd.grad(summed_loss(logits, batch.labels[wanted]), parameters))
        for logits in (model.network(*batch[:3])[wanted], model.network(*batch[:3], wanted))
    )
    torch.testing.assert_close(packed, padded, atol=1e-4, rtol=1e-4)


@each_variant
def test_stepping_with_a_cache_equals_reading_at_once(checkpoints, variant):
    model = build_model(recipe(checkpoints, *variant), DATA)
    source, mask, previous, _ = batch_of(model, [Pair("a", "a b c"), Pair("a b c", "c b a")])
    state = model.network.begin(source, mask)
    steps = torch.stack([model.network.step(state, tokens) for tokens in previous.T], dim=1)
    torch.testing.assert_close(steps, model.network(source, mask, previous), atol=1e-4, rtol=0)


@each_variant
def test_saving_keeps_outputs_and_sharing(checkpoints, tmp_path, variant):
    model = build_model(recipe(checkpoints, *variant), DATA)
    save_model(model, tmp_path)
    loaded = load_model(tmp_path)
    assert sharing(loaded) == sharing(model) != []
    before, after = (each.network(*batch_of(each, PAIRS)[:3]) for each in (model, loaded))
    assert torch.equal(before, after)


@pytest.mark.parametrize(
    ("setup", "first", "second", "shared"),
    [
        ("bertshare", ENCODER_QUERY, DECODER_QUERY, True),
        ("bert2bert", ENCODER_QUERY, DECODER_QUERY, False),
        ("bert2rnd", WORDS, "decoder.cls.predictions.decoder.weight", True),
        ("rnd2gpt", WORDS, "decoder.lm_head.weight", True),
        ("bert2gpt", WORDS, "decoder.lm_head.weight", False),
    ],
)
def test_shares_what_the_paper_shares(checkpoints, setup, first, second, shared):
    weights = weights_of(build_model(recipe(checkpoints, setup)))
    assert (weights[first] is weights[second]) == shared


@pytest.mark.parametrize(
    ("setup", "sides"),
    [
        ("bert2rnd", {"encoder.": "bert"}),
        ("rnd2bert", {"decoder.": "bert"}),
        ("bert2bert", {"encoder.": "bert", "decoder.": "bert"}),
        ("bertshare", {"encoder.": "bert", "decoder.": "bert"}),
        ("rnd2gpt", {"decoder.": "gpt"}),
        ("bert2gpt", {"encoder.": "bert", "decoder.": "gpt"}),
        ("gpt", {"": "gpt"}),
        ("bart", {"": "bart"}),
    ],
)
def test_warm_weights_equal_their_source(checkpoints, setup, sides):
    model = build_model(recipe(checkpoints, setup, *TWO_LAYERS))
    warm = {}
    for prefix, family in sides.items():
        stored = load_file(checkpoints / family / "model.safetensors")
        for name, parameter in model.network.model.named_parameters(remove_duplicate=False):
            key = ("bert." if prefix == "encoder." else "") + name.removeprefix(prefix)
            if name.startswith(prefix) and key in stored:
                assert torch.equal(parameter, stored[key]), name
                warm[id(parameter)] = parameter.numel()
    assert count_parameters(model).initialized == sum(warm.values()) > 0


def test_random_sides_are_not_warm(checkpoints):
    stored = load_file(checkpoints / "bert/model.safetensors")
    query = stored[DECODER_QUERY.removeprefix("decoder.")]
    for setup, name in (("bert2rnd", DECODER_QUERY), ("rnd2bert", ENCODER_QUERY)):
        assert not torch.equal(weights_of(build_model(recipe(checkpoints, setup)))[name], query)
    assert count_parameters(build_model(recipe(checkpoints, "rnd2rnd"))).initialized == 0


@pytest.mark.parametrize(("init", "words", "layers"), [("embeddings", 1, 0), ("layers", 0, 1)])
def test_only_embeddings_or_only_layers(checkpoints, init, words, layers):
    stored = load_file(checkpoints / "bert/model.safetensors")
    weights = weights_of(build_model(recipe(checkpoints, "bertshare", f"model.init={init}")))
    for name, warm in ((WORDS, words), (ENCODER_QUERY, layers)):
        assert torch.equal(weights[name], stored[name.replace("encoder.", "bert.", 1)]) == warm


def test_a_subset_of_layers_counts_from_one(checkpoints):
    stored = load_file(checkpoints / "bert/model.safetensors")
    weights = weights_of(build_model(recipe(checkpoints, "bert2bert", "model.layers=[3]")))
    for name in (ENCODER_QUERY, DECODER_QUERY):
        assert torch.equal(
            weights[name], stored["bert.encoder.layer.2.attention.self.query.weight"]
        )


def test_a_tasks_tokens_extend_the_warm_embeddings(checkpoints):
    model = build_model(recipe(checkpoints, "bert2bert"), TaskData({}, tokens=["[PRE]"]))
    stored = load_file(checkpoints / "bert/model.safetensors")
    assert model.source.encode(["[PRE]"]).tokens.tolist() == [len(model.source) - 1]
    assert torch.equal(weights_of(model)[WORDS][:-1], stored[WORDS.replace("encoder", "bert")])


def test_a_tasks_tokens_start_near_the_average_token(checkpoints, tmp_path):
    shifted = transformers.AutoModelForCausalLM.from_pretrained(checkpoints / "gpt")
    shifted.transformer.wte.weight.data += 5
    shifted.save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(checkpoints / "gpt").save_pretrained(tmp_path)
    run = recipe(checkpoints, "gpt", f"model.gpt={tmp_path}")
    added = weights_of(build_model(run, TaskData({}, tokens=["[PRE]"])))["lm_head.weight"][-1]
    assert added.mean().item() == pytest.approx(5, abs=0.2)


def test_bart_reads_a_pair_as_transformers_does(checkpoints):
    sizes = ("model.encoder_layers=3", "model.decoder_layers=3")
    model = build_model(recipe(checkpoints, "bart", *sizes))
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoints / "bart")
    original = transformers.AutoModelForSeq2SeqLM.from_pretrained(checkpoints / "bart")
    expected = original(**tokenizer("a b", text_target="c b a", return_tensors="pt")).logits
    # In training too, since a dropout of 0 turns off all three kinds.
    logits = model.network.train()(*batch_of(model, [Pair("a b", "c b a")])[:3])
    torch.testing.assert_close(logits, expected[:, 1:])


@pytest.mark.parametrize(("setup", "decoder"), [("bert2bert", "bert"), ("bert2gpt", "gpt")])
def test_a_pair_of_stacks_computes_what_transformers_does(checkpoints, setup, decoder):
    model = build_model(
        recipe(checkpoints, setup, "model.encoder_layers=3", "model.decoder_layers=3")
    )
    folders = (str(checkpoints / name) for name in ("bert", decoder))
    original = transformers.EncoderDecoderModel.from_encoder_decoder_pretrained(*folders).eval()
    new = {name: tensor for name, tensor in weights_of(model).items() if "cross" in name}
    original.load_state_dict(new, strict=False)
    source, mask, previous, _ = batch_of(model, PAIRS)
    expected = original(source, mask, decoder_input_ids=previous).logits
    torch.testing.assert_close(model.network(source, mask, previous), expected)


def test_the_encoder_may_be_narrower_than_the_decoder(checkpoints, tmp_path):
    save_model(
        build_model(recipe(checkpoints, "mlm", "model.width=16", "model.init=none")), tmp_path
    )
    folders = (f"model.bert={tmp_path}", f"model.gpt={checkpoints}/gpt", f"out={tmp_path}/run")
    train_once(read_recipe(None, ["model.setup=bert2gpt", "train.steps=1", *folders]), DATA)
    model = load_model(tmp_path / "run")
    source, mask, previous, _ = batch_of(model, PAIRS)
    first = model.network.step(model.network.begin(source, mask), previous[:, 0])
    torch.testing.assert_close(first, model.network(source, mask, previous)[:, 0])
    assert weights_of(model)["enc_to_dec_proj.weight"].shape == (32, 16)


def test_a_target_vocabulary_leaves_the_encoder_warm(checkpoints):
    new_words = ("vocabulary.kind=wordpiece", "vocabulary.side=target")
    model = build_model(recipe(checkpoints, "bert2rnd", *new_words), DATA)
    assert len(model.target) < len(model.source)
    assert WORDS in model.warm
    assert not any(name.startswith("decoder") for name in model.warm)


def test_roberta_computes_what_it_did(checkpoints):
    folder = checkpoints / "roberta"
    model = build_model(
        recipe(checkpoints, "mlm", f"model.bert={folder}", "model.encoder_layers=3")
    )
    ids = transformers.AutoTokenizer.from_pretrained(folder)("a b c", return_tensors="pt").input_ids
    assert model.source.encode(["a b c"]).tokens.tolist() == ids[0, 1:-1].tolist()
    original = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    torch.testing.assert_close(model.network(ids, ids >= 0, ids), original(ids).logits)


@pytest.mark.parametrize("layerwise", [False, True])
def test_layerwise_attention_reads_the_layer_at_its_own_height(checkpoints, layerwise):
    choice = f"model.layerwise={str(layerwise).lower()}"
    model = build_model(recipe(checkpoints, "bert2bert", choice, *TWO_LAYERS))
    seen = {}
    encoder, decoder = model.network.model.encoder, model.network.model.decoder.bert
    encoder.encoder.layer[0].output.register_forward_hook(lambda _, i, o: seen.update(low=o))
    key = decoder.encoder.layer[0].crossattention.self.key
    key.register_forward_hook(lambda _, i, o: seen.update(read=i[0]))
    model.network(*batch_of(model, PAIRS)[:3])
    assert torch.equal(seen["low"], seen["read"]) == layerwise


@pytest.mark.parametrize(
    ("setup", "override", "message"),
    [
        ("bert2bert", "model.layers=[4]", "has no layer 4"),
        ("bert2bert", "model.width=16", "has the shape"),
        ("bert2bert", "model.heads=4", "have 2 heads"),
        ("scratch", "model.heads=5", "cannot be split into 5 heads"),
        ("bertshare", "model.decoder_layers=2", "as many decoder as encoder layers"),
        ("gpt", "model.layerwise=true", "does not apply"),
        ("gpt", "model.gpt={}/bert", "is of the type `bert`"),
        ("bert2bert", "model.bert={}/no/such/folder", "cannot load the configuration"),
    ],
)
def test_impossible_models_are_explained(checkpoints, setup, override, message):
    with pytest.raises(InputError, match=message):
        build_model(recipe(checkpoints, setup, override.format(checkpoints)), DATA)


def test_pickles_are_never_loaded(checkpoints, tmp_path):
    save_model(build_model(recipe(checkpoints, "mlm")), tmp_path)
    torch.save(load_file(tmp_path / "model.safetensors"), tmp_path / "pytorch_model.bin")
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(InputError, match="never from pickles"):
        load_model(tmp_path)
    with pytest.raises(InputError, match="pickles are never loaded"):
        build_model(recipe(checkpoints, "bert2rnd", f"model.bert={tmp_path}"))
