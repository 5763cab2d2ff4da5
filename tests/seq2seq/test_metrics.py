import math

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.seq2seq import Pair, build_model, load_model, save_model, score
from pseudocc.seq2seq.metrics.sari import sari
from tests.seq2seq.tiny import recipe

# The worked example of Xu et al. 2016.
SOURCE = "About 95 species are currently accepted ."
REFERENCES = [
    "About 95 species are currently known .",
    "About 95 species are now accepted .",
    "95 species are now accepted .",
]
SPLIT = Pair("Ann ran far and won .", "Ann ran far . <::::> Ann won .")


@pytest.mark.parametrize(
    ("output", "by_precision", "by_f1"),
    [
        ("About 95 you now get in .", 0.2695360, 0.3135025),
        ("About 95 species are now agreed .", 0.6170966, 0.6323743),
        ("About 95 species are currently agreed .", 0.5088682, 0.4672931),
    ],
)
def test_known_sari_values(output, by_precision, by_f1):
    assert sari(SOURCE, output, REFERENCES, beta=0) == pytest.approx(by_precision, abs=1e-6)
    assert sari(SOURCE, output, REFERENCES) == pytest.approx(by_f1, abs=1e-6)


@pytest.mark.parametrize("output", [SPLIT.target, "Ann ran far .  Ann won ."])
def test_wikisplit_ignores_its_separator(output):
    expected = {"exact": 100, "sari": 100, "bleu": 100}
    assert score("wikisplit", [SPLIT], [output]).values == pytest.approx(expected)


def test_wikisplit_minds_case_and_brevity():
    assert score("wikisplit", [SPLIT], [SPLIT.target.lower()]).values["exact"] == 0
    short = score("wikisplit", [SPLIT], ["Ann ran far ."]).values["bleu"]
    assert short == pytest.approx(100 * math.exp(1 - 7 / 4))
    assert score("wikisplit", [SPLIT], [""]).values["bleu"] == 0


def test_wmt_ignores_case_quote_style_and_spacing():
    scores = score(
        "wmt-en-de", [Pair("", "Er sagte: „Guten Tag“.")], ['er sagte : " guten tag " .']
    )
    assert scores.values == pytest.approx({"bleu": 100})
    assert "case:lower" in scores.signature and "tok:intl" in scores.signature


def test_rouge_stems_and_takes_highlights_in_any_order():
    pair, output = Pair("", "dogs bark. cats sleep."), "cat sleeps. dog barks."
    whole = {"rouge1": 100, "rouge2": 200 / 3, "rougeL": 50}
    assert score("xsum", [pair], [output]).values == pytest.approx(whole)
    assert score("cnndm", [pair], [output]).values == pytest.approx({**whole, "rougeL": 100})


def test_a_model_is_not_blamed_for_its_vocabulary(checkpoints, tmp_path):
    save_model(build_model(recipe(checkpoints, "rnd2rnd")), tmp_path)
    arguments = ("discofuse", [Pair("x", "Ann 's 1.5")], ["ann ' s 1 . 5"])
    assert load_model(tmp_path).target.round_trip(["1.5, a"]) == ["1 . 5 , a"]
    assert score(*arguments).values["exact"] == 0
    assert score(*arguments, vocabulary_of=tmp_path).values["exact"] == 100


def test_quotes_are_normalised_before_the_vocabulary_can_lose_them(checkpoints, tmp_path):
    save_model(build_model(recipe(checkpoints, "rnd2rnd")), tmp_path)
    pairs, perfect = [Pair("x", "Er sagte: „Guten Tag“.")], ['er sagte : " guten tag " .']
    scores = score("wmt-en-de", pairs, perfect, vocabulary_of=tmp_path)
    assert scores.values == pytest.approx({"bleu": 100})


def test_predictions_must_match_the_examples_in_number():
    with pytest.raises(InputError, match="2 predictions for 1 examples"):
        score("wikisplit", [SPLIT], ["", ""])
