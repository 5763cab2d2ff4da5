import random
from pathlib import Path

import pytest

from pseudocc.cli.model.tasks import PSEUDOCODE_TASKS
from pseudocc.diagnostics import InputError
from pseudocc.seq2seq import read_recipe
from pseudocc.seq2seq.recipe import with_values
from pseudocc.seq2seq.tasks.catalogue import load_task

ROOT = Path(__file__).parents[2]
PAPERS = (ROOT / "recipes/spoc", ROOT / "recipes/text")
RECIPES = sorted(path for at in PAPERS for path in at.rglob("*.toml") if path.stem != "common")


@pytest.mark.parametrize("path", RECIPES, ids=lambda path: path.stem)
def test_shipped_recipes_lack_only_their_data(path, tmp_path, monkeypatch):
    recipe = read_recipe(path)
    for key, values in recipe.sweep.items():
        for value in values:
            with_values(recipe, {key: value})
    assert recipe.train.steps or recipe.train.epochs
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="No such file"):
        load_task(recipe.task, PSEUDOCODE_TASKS)


def test_the_docs_list_every_recipe():
    page = (ROOT / "docs/papers.md").read_text()
    assert [path.name for path in RECIPES if str(path.relative_to(ROOT)) not in page] == []


def test_a_recipe_extends_another_and_overrides_come_last(tmp_path):
    (tmp_path / "base.toml").write_text("[train]\nsteps = 1\nwarmup = 2\nclip = 3")
    child = "extends = 'base.toml'\n[train]\nsteps = 4\n[sweep]\n'train.clip' = [1, 2]"
    (tmp_path / "child.toml").write_text(child)
    recipe = read_recipe(tmp_path / "child.toml", ["train.clip=5", "model.bert=some/name"])
    assert (recipe.train.steps, recipe.train.warmup, recipe.train.clip) == (4, 2, 5.0)
    assert (recipe.model.bert, recipe.out, recipe.sweep) == ("some/name", "runs/child", {})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[train]\nlearning_rat = 1", "Did you mean `learning_rate`"),
        ("[trian]", "Did you mean `train`"),
        ("[train]\nsteps = 1.5", "must be a whole number"),
        ("[train]\nsteps = true", "must be a whole number"),
        ("[train]\nlearning_rate = nan", "must be at least 0"),
        ("[data]\nfraction = 10", "at most 1"),
        ("[train]\nbetas = [0.9]", "must hold 2 values"),
        ("[model]\nsetup = 'bert2bret'", "Did you mean `bert2bert`"),
        ("model = 3", "must be a table"),
        ("format = 0", "cannot be 0"),
        ("format = 2\nnew_key = 1", "has format 2.*Upgrade"),
        ("steps 3", "not valid TOML"),
        ("extends = 'recipe.toml'", "extends itself"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    (tmp_path / "recipe.toml").write_text(text)
    with pytest.raises(InputError, match=f"(?s)recipe.toml: error: .*{message}"):
        read_recipe(tmp_path / "recipe.toml")


def test_any_overrides_give_a_recipe_or_a_clear_error():
    keys = "train train.steps train.betas model.layers model.setup data.shares.a sweep.x . seed.x"
    values = ["", "1", "-1", "inf", "x", "[]", "[1, 2]", "[[1]]", "{a = 1}", "1999-01-01", "'"]
    values.append("9" * 400)
    rng, accepted = random.Random(0), 0
    for _ in range(400):
        overrides = [f"{key}={rng.choice(values)}" for key in rng.sample(keys.split(), 2)]
        try:
            recipe = read_recipe(None, overrides)
        except InputError:
            continue
        assert with_values(recipe, {}) == recipe
        accepted += 1
    assert accepted
