"""A tiny reader, from its checkpoint through training to a translation."""

import os
import shutil

import numpy as np
import pytest
import torch
import transformers as hf
from tokenizers import pre_tokenizers

import pseudocc
from pseudocc import seq2seq
from pseudocc.cli import main
from pseudocc.diagnostics import InputError
from pseudocc.reader import checkpoint, conversation
from pseudocc.reader.conversation import Beam
from pseudocc.reader.network import Memory
from pseudocc.reader.opening import open_reader
from pseudocc.reader.training.task import load
from tests.reader.scripted import output

PAIRS = "=== one\n#input: 2\n#| zib zab\nn = read()\n#| zob zub\nprint(n * 3)\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("tiny")
    torch.set_num_threads(1)
    torch.manual_seed(0)
    pieces = ["<|endoftext|>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    words = hf.GPT2Tokenizer(vocab={piece: at for at, piece in enumerate(pieces)}, merges=[])
    sizes = {"hidden_size": 96, "intermediate_size": 128, "num_hidden_layers": 2}
    sizes |= {"num_attention_heads": 6, "num_key_value_heads": 2, "initializer_range": 0.1}
    config = hf.LlamaConfig(vocab_size=len(words), tie_word_embeddings=True, **sizes)
    hf.LlamaForCausalLM(config).save_pretrained(root / "base")
    words.save_pretrained(root / "base")
    (root / "one.txt").write_text(PAIRS)
    settings = ["task.name=reader", f"task.folder={root}", "task.train=['one.txt']"]
    settings += ["model.setup=llama", f"model.llama={root / 'base'}", "model.adapter_rank=8"]
    settings += ["train.steps=60", "train.batch_size=1", "train.learning_rate=0.004"]
    settings += ["train.save_int8=true"]
    seq2seq.train(seq2seq.read_recipe(None, [*settings, f"out={root / 'out'}"]), {"reader": load})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pseudocc.reader.opening.cache_folder", lambda: root / "cache")
        yield root / "out"


@pytest.fixture(scope="module")
def reader(folder):
    return open_reader(folder, lambda message: None)


def test_only_the_adapter_is_saved(folder):
    from safetensors.numpy import load_file

    saved = load_file(folder / "model.safetensors")
    assert sum(each.dtype == np.int8 for each in saved.values()) == 2 * 7 * 2 == len(saved) / 2
    assert all(".lora_" in name for name in saved)


def test_without_a_prefix_each_line_is_learnt_alone(folder):
    table = {"folder": str(folder.parent), "train": ["one.txt"], "prefix": False}
    pairs = [(each.source, each.target) for each in load(table).pools["programs"]]
    assert pairs == [("# zib zab", "n = read()"), ("# zob zub", "print(n * 3)")]


def test_the_random_twin_takes_no_weights(folder):
    settings = ["model.setup=llama", f"model.llama={folder.parent / 'base'}"]
    recipes = (seq2seq.read_recipe(None, [*settings, f"model.init={x}"]) for x in ("all", "none"))
    warm, cold = (seq2seq.count_parameters(seq2seq.build_model(each)) for each in recipes)
    assert (warm.random, cold.initialized, cold.total) == (0, 0, warm.total)


def test_the_graph_computes_what_pytorch_does(folder, reader):
    model = seq2seq.load_model(folder).network.model
    text, one, other = list(range(40, 140)), [50, 60], [70, 80]

    def exact(tokens):
        with torch.no_grad():
            return model(input_ids=torch.tensor([tokens])).logits[0, -1].log_softmax(-1).numpy()

    memory = Memory(reader.network)
    memory.read(text[:30])
    found = [(memory.read(text[30:]), text)]
    trails, _ = memory.guess([(), ()], [one[0], other[0]])
    trails, scores = memory.guess(trails, [one[1], other[1]])
    found += [(scores[0], text + one), (scores[1], text + other)]
    found += [(memory.follow([90, 91])[1][-1], [*text, 90, 91])]
    memory.keep(trails[1])
    found += [(memory.read([99]), [*text, *other, 99])]
    for scores, tokens in found:
        assert np.abs(scores - exact(tokens)).max() < 0.25
    assert np.abs(found[1][0] - found[2][0]).max() > 1


def test_what_it_learnt_is_translated(folder):
    translation = pseudocc.translate("zib zab\nzob zub\n", reader=folder, to="python", check=False)
    assert output(translation, "5") == "15\n"


def test_the_command_takes_a_reader(folder, tmp_path, capsys):
    (tmp_path / "p.txt").write_text("zib zab\nzob zub\n")
    with pytest.raises(SystemExit) as ending:
        main(["translate", str(tmp_path / "p.txt"), "--reader", str(folder)])
    assert ending.value.code == 0
    assert "n * 3" in capsys.readouterr().out


def test_a_long_text_is_forgotten_from_its_start(reader, monkeypatch):
    monkeypatch.setattr(conversation, "_LONGEST_TEXT", 100)
    talk = reader.conversation()
    for _ in range(12):
        assert talk.ask("# zib zab")
        talk.settle(talk.likeliest(["n = read()"]))
        assert talk._memory.length < 130
    assert not talk.ask("# " + "z" * 300)


@pytest.mark.parametrize("longest", [900, 60], ids=["remembered", "forgotten"])
def test_going_back_is_as_if_the_later_lines_had_not_been(reader, monkeypatch, longest):
    def score_after(turns, kept):
        talk = reader.conversation()
        for _ in range(turns):
            talk.ask("# zib zab")
            talk.settle(talk.likeliest(["n = read()"]))
        talk.rewind(kept)
        talk.ask("# zab zib")
        return talk.likeliest(["print(n)"]).score

    monkeypatch.setattr(conversation, "_LONGEST_TEXT", longest)
    assert score_after(8, 1) == pytest.approx(score_after(1, 1), abs=0.05)
    assert score_after(8, 1) != pytest.approx(score_after(8, 0), abs=0.05)


def test_going_back_to_just_after_what_was_forgotten_recalls_it(reader, monkeypatch):
    monkeypatch.setattr(conversation, "_LONGEST_TEXT", 100)
    talk = reader.conversation()
    for _ in range(6):
        talk.ask("# zib zab")
        talk.settle(talk.likeliest(["n = read()"]))
    talk.rewind(talk._forgotten + 1)
    talk.ask("# zab zib")
    assert talk._memory.length > 50


def test_a_given_answer_scores_as_in_the_beam(reader):
    talk = reader.conversation()
    talk.ask("# zib zab")
    best = talk.guesses(Beam(3, 3.0))[0]
    assert best.text == "n = read()"
    assert talk.likeliest([best.text, f"    {best.text}"]).score == pytest.approx(
        best.score, abs=0.02
    )


def test_a_damaged_adapter_is_named(folder, tmp_path):
    for file in folder.glob("*.json"):
        (tmp_path / file.name).write_bytes(file.read_bytes())
    (tmp_path / "model.safetensors").write_bytes(b"not weights")
    with pytest.raises(InputError, match="cannot read the weights"):
        open_reader(tmp_path, lambda message: None)


def test_a_base_with_another_digest_is_not_used(tmp_path):
    (tmp_path / "model.safetensors").write_bytes(b"other weights")
    with pytest.raises(checkpoint.UnavailableError, match="damaged"):
        checkpoint.check_digest(
            "HuggingFaceTB/SmolLM2-360M-Instruct", tmp_path / "model.safetensors"
        )


def test_it_also_generates_as_any_model_does(folder):
    (best, *_), _ = seq2seq.load_generator(folder).generate(["# zib zab", "# z"])
    assert best.text == "n = read()"


def test_graphs_of_readers_long_unused_make_room(folder, reader):
    cache = folder.parent / "cache"
    (own,) = cache.glob("*/")
    for age in range(1, 4):
        (cache / f"old{age}").mkdir()
        os.utime(cache / f"old{age}", (1000 - age, 1000 - age))
    shutil.rmtree(own)
    open_reader(folder, lambda message: None)
    assert {each.name for each in cache.glob("*/")} == {own.name, "old1"}


def test_with_no_network_nothing_is_announced_or_tried_again(monkeypatch):
    def unreachable(url):
        raise OSError("no route")

    said = []
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", unreachable)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: said.append("tried"))
    with pytest.raises(checkpoint.UnavailableError, match="could not be downloaded"):
        checkpoint.download_weights("some/model", said.append)
    assert not said
