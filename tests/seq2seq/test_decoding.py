import itertools
import json

import pytest
import torch

from pseudocc.diagnostics import InputError
from pseudocc.models import open_model
from pseudocc.seq2seq import Pair, TaskData, build_model, export, load_generator, save_model
from pseudocc.seq2seq.decoding.beam import TorchGenerator
from pseudocc.seq2seq.new_vocabulary import learn_vocabulary
from pseudocc.seq2seq.settings import VocabularySettings
from pseudocc.seq2seq.training.run import train_once
from tests.seq2seq.test_setups import batch_of
from tests.seq2seq.tiny import DATA, PAIRS, recipe

CODE = ["for ( int i = 0 ; i < n ; i ++ )", 'cout << "Yes sir" << 1.5 ;', "a . push_back ( ni ) ;"]


@torch.no_grad()
def log_probabilities(model, source, targets):
    batch = batch_of(model, [Pair(source, target) for target in targets])
    logits = model.network.cpu()(*batch[:3]).transpose(1, 2)
    losses = torch.nn.functional.cross_entropy(logits, batch.labels, reduction="none")
    return dict(zip(targets, (-losses.sum(1)).tolist(), strict=True))


@pytest.mark.parametrize("alpha", [0, 0.6, 5])
def test_a_wide_beam_finds_the_true_ranking(checkpoints, alpha):
    model = build_model(recipe(checkpoints, "scratch", "data.max_target=4"), DATA)
    model.network.model.final_logits_bias[
        0, [0, *model.target.unwritten]
    ] = -100  # All but a, b, c, end.
    every = [" ".join(words) for n in range(4) for words in itertools.product("abc", repeat=n)]
    sources = ["a b c", "b"]
    truths = [log_probabilities(model, source, every) for source in sources]
    ranked = TorchGenerator(model).generate(sources, beam=64, count=5, length_penalty=alpha)
    for truth, found in zip(truths, ranked, strict=True):
        order = sorted(every, key=lambda t: -truth[t] / ((6 + len(t.split())) / 6) ** alpha)
        assert [output.text for output in found] == order[:5]
        assert [o.score for o in found] == pytest.approx([truth[t] for t in order[:5]], abs=1e-4)


@pytest.mark.parametrize("setup", ["scratch", "bart"])
def test_ctranslate2_scores_as_pytorch_does(checkpoints, tmp_path, setup):
    data = TaskData(DATA.pools, files={"extra.txt": "kept"})
    train_once(recipe(checkpoints, setup, "train.steps=50", f"out={tmp_path}/model"), data)
    export(tmp_path / "model", tmp_path / "exact", "float32")
    export(tmp_path / "model", tmp_path / "small")
    torch_best, exact, small = (
        [best for (best,) in load_generator(tmp_path / name).generate([p.source for p in PAIRS])]
        for name in ("model", "exact", "small")
    )
    assert [best.text for best in exact] == [best.text for best in torch_best]
    for outputs, tolerance in ((exact, 1e-3), (small, 0.2)):
        expected = pytest.approx([best.score for best in torch_best], abs=tolerance)
        assert [best.score for best in outputs] == expected
    assert (tmp_path / "small/extra.txt").read_text() == "kept"


def test_export_refuses_what_it_cannot_do(checkpoints, tmp_path):
    save_model(build_model(recipe(checkpoints, "bertshare")), tmp_path)
    with pytest.raises(InputError, match="no converter for the setup `bertshare`"):
        export(tmp_path, tmp_path / "out")
    with pytest.raises(InputError, match="would overwrite an input"):
        export(tmp_path, tmp_path)


def test_a_folder_of_another_format_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a model folder"):
        load_generator(tmp_path)
    (tmp_path / "pseudocc.json").write_text(json.dumps({"format": 2}))
    for load in (load_generator, open_model):
        with pytest.raises(InputError, match="has format 2"):
            load(tmp_path)


@pytest.mark.parametrize("kind", ["words", "wordpiece", "sentencepiece"])
def test_new_vocabularies_are_lossless_and_repeatable(kind):
    settings = VocabularySettings(kind=kind, size=80)
    first, second = (learn_vocabulary(settings, CODE, ["[PRE]"]) for _ in range(2))
    assert first.tokenizer.to_str() == second.tokenizer.to_str()
    texts = [*CODE, "[PRE] i ++"]
    assert first.round_trip(texts) == texts
    assert first.encode(["[PRE]"]).lengths.tolist() == [1]
    assert first.end not in first.encode([first.markers.end]).tokens


def test_rare_words_are_unknown():
    words = learn_vocabulary(VocabularySettings(kind="words", min_count=2), CODE)
    assert words.round_trip(["i ; cout"]) == ["i ; <unk>"]
