"""The whole path of each text recipe: its files, `train`, `generate` and `score`."""

import json
import random
from pathlib import Path

import pytest

from pseudocc.seq2seq import Pair
from pseudocc.seq2seq.tasks.copying import copying_pairs
from tests.seq2seq.tiny import settings

RECIPES = Path(__file__).parents[2] / "recipes" / "text"
SOURCES = ["a b c d . e f .", "g h . i j k .", "l m n . o ."]
TARGETS = ["a b c d , e f .", "k j i , h g .", "o , l m n p ."]


def write(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def wmt(folder):
    write(folder / "news.de", TARGETS)
    return write(folder / "news.en", SOURCES)


def gigaword(folder):
    write(folder / "train.title.txt", TARGETS)
    return write(folder / "train.article.txt", SOURCES)


def discofuse(folder):
    names = [f"{a}_{b}_sentence" for a in ("coherent", "incoherent") for b in ("first", "second")]
    rows = (f"{t}\t\t" + s.replace(". ", ".\t") for s, t in zip(SOURCES, TARGETS, strict=True))
    return write(folder / "fusion.tsv", ["\t".join(names), *rows])


def cnndm(folder):
    for number, (source, target) in enumerate(zip(SOURCES, TARGETS, strict=True)):
        write(folder / f"{number}.story", [source, "@highlight", target, "@highlight", "z"])
    return folder


def xsum(folder):
    for number, (source, target) in enumerate(zip(SOURCES, TARGETS, strict=True)):
        parts = ["[XSUM]INTRODUCTION[XSUM]", target, "[XSUM]RESTBODY[XSUM]", source]
        write(folder / f"{number}.data", parts)
    return folder


FILES = {"wmt-en-de": wmt, "wmt-de-en": wmt}
FILES |= {each.__name__: each for each in (gigaword, discofuse, cnndm, xsum)}


@pytest.mark.parametrize("task", FILES)
def test_a_recipe_learns_examples_by_heart(checkpoints, tmp_path, model_command, task):
    data, model, outputs = FILES[task](tmp_path), tmp_path / "model", tmp_path / "outputs.txt"
    small = "train.schedule=linear train.steps=50 train.epochs=0 train.batch_size=3".split()
    files = (f"task.train={data}", "task.validation=[]")
    overrides = settings(checkpoints, "bertshare", *small, *files)
    recipe = RECIPES / f"{task}.toml"
    assert model_command("train", recipe, "--out", model, overrides=overrides)[0] == 0
    assert model_command("generate", model, "--data", data, "--out", outputs)[0] == 0
    arguments = ("--task", task, "--data", data, "--predictions", outputs, "--json")
    *scores, _ = json.loads(
        model_command("score", *arguments, "--vocabulary-of", model)[1]
    ).values()
    assert set(scores) == {100}


def test_texts_to_copy_are_new_but_made_of_the_sources_words():
    rng = random.Random(0)
    pairs = [Pair(" ".join(rng.choices("abcdefgh", k=20)), "z") for _ in range(10)]
    copies = copying_pairs(pairs, 50)
    assert copies == copying_pairs(pairs, 50)
    assert 25 < sum(pair.source == pair.target for pair in copies) < 45
    assert len({pair.source for pair in copies} - {pair.source for pair in pairs}) > 45
    assert {word for pair in copies for word in pair.source.split()} == set("abcdefgh")
