import json

import pytest

import pseudocc
from pseudocc.decoders import load_prefix_model
from pseudocc.diagnostics import InputError
from pseudocc.propose.model.prefix import PrefixModel, PrefixSettings
from pseudocc.seq2seq import build_model, save_model
from pseudocc.seq2seq.training.run import train_once
from pseudocc.spoc.candidate_file import read_candidates
from pseudocc.spoc.dataset import read_split
from pseudocc.spoc.paper import clang, task
from pseudocc.spoc.paper.candidates import rank_lines
from pseudocc.targets.cpp.text.tokens import tokenize
from tests.seq2seq.tiny import recipe

ROWS = [
    ("", "int main() {", 0),
    ("let n be 1", "int n = 1;", 1),
    ("if n", "if (n) {", 1),
    ("bump n", "n++;", 2),
    ("else", "} else", 1),
    ("stop", "return 0;", 2),
    ("", "}", 0),
]
TEXTS, CODE = ([row[column] for row in ROWS if row[0]] for column in (0, 1))
TARGETS = ["int n = 1 ;", "if ( n )", "n ++ ;", "else", "return 0 ;"]


@pytest.fixture
def split(tmp_path):
    rows = (f"{t}\t{c}\t1\t1A\t7\t{line}\t{indent}\n" for line, (t, c, indent) in enumerate(ROWS))
    path = tmp_path / "split.tsv"
    path.write_text("text\tcode\tworkerid\tprobid\tsubid\tline\tindent\n" + "".join(rows))
    return path


class Recorder:
    def __init__(self, *outputs):
        self.inputs, self.outputs = [], outputs

    def __call__(self, inputs, width):
        self.inputs += inputs
        return [[(text, -float(rank)) for rank, text in enumerate(self.outputs)] for _ in inputs]


@pytest.mark.parametrize(
    ("kind", "lines", "first", "fourth"),
    [
        ("none", 0, "let n be 1", "else"),
        ("pseudocode", 2, "[PRE] [PRED] let n be 1", "[PRE] if n [ENDL] bump n [PRED] else"),
        ("code", 1, "[PRE] [PRED] let n be 1", "[PRE] n ++ ; [PRED] else"),
        (
            "code",
            0,
            "[PRE] [PRED] let n be 1",
            "[PRE] int n = 1 ; [ENDL] if ( n ) [ENDL] n ++ ; [PRED] else",
        ),
    ],
)
def test_training_and_inference_read_the_same_inputs(split, kind, lines, first, fourth):
    data = task.load({"train": [str(split)], "prefix": kind, "lines": lines})
    sources = [pair.source for pair in data.pools["train"]]
    assert (sources[0], sources[3]) == (first, fourth)
    assert [pair.target for pair in data.pools["train"]] == TARGETS
    decoder = Recorder("x ;")
    model = PrefixModel(decoder, PrefixSettings(**data.settings))
    for index, text in enumerate(TEXTS):
        model.decode(TEXTS[:index], CODE[:index], text, 1)
    assert decoder.inputs == sources


@pytest.mark.parametrize(("gold", "prefix"), [(False, "x ;"), (True, "int n = 1 ;")])
def test_gold_code_is_read_only_on_request(split, gold, prefix):
    decoder = Recorder("x ;", "y ;")
    rank_lines(PrefixModel(decoder, PrefixSettings("code", 5)), read_split(split), 2, gold)
    assert decoder.inputs[1] == f"[PRE] {prefix} [PRED] if n"


@pytest.mark.parametrize(
    "line",
    [
        "arr.push_back(5);",
        "cout << \"a  é\" << ' ' << 1e-9; // done",
        "map<int, vector<int>> m; x >>= p->q;",
    ],
)
def test_clang_and_the_builtin_tokenizer_agree(line):
    assert clang.tokenize(line) == tokenize(line)


def test_outputs_that_differ_in_spacing_or_braces_count_once():
    model = PrefixModel(Recorder("if(n){", "", "if ( n )", "n ++ ;"), PrefixSettings())
    assert model.decode([], [], "if n", 4) == [("if ( n )", 0), ("n ++ ;", -3)]


@pytest.mark.parametrize(
    "spaced",
    [
        ("long long i = 0 . 5 ; i + + ;", "long long i = 0.5 ; i ++ ;"),
        ("a . push _ back ( b > = - 1 ) ;", "a . push_back ( b >= - 1 ) ;"),
        ("cout < < \" no way \\ n \" < < ' ' ;", "cout << \"no way\\n\" << ' ' ;"),
    ],
)
def test_berts_spacing_is_undone(spaced):
    model = PrefixModel(Recorder(spaced[0]), PrefixSettings(), splits_punctuation=True)
    assert model.decode([], [], "", 1)[0][0] == spaced[1]


@pytest.mark.parametrize("setup", ["bart", "bert2bert"])
def test_a_trained_model_writes_the_program(checkpoints, tmp_path, split, model_command, setup):
    data = task.load({"train": [str(split)], "prefix": "code", "lines": 1})
    folder, out = tmp_path / "model", tmp_path / "candidates.jsonl"
    more = ("task.name=spoc-prefix", "data.max_target=16", f"out={folder}")
    train_once(recipe(checkpoints, setup, *more), data)
    assert model_command("generate", folder, "--data", split, "--out", out)[0] == 0
    ranked = read_candidates(out, read_split(split))[0]
    assert [candidates[0].code for candidates in ranked.values()] == TARGETS
    assert json.loads(out.read_text())["gold_prefix"] is False
    unlabelled = model_command("generate", folder, "--data", split, "--out", out, "--gold-prefix")
    assert unlabelled[0] == 2
    text = "let n be 1\nif n\n    bump n\nelse\n    stop\n"
    assert "n++;" in pseudocc.translate(text, model=folder, check=False).cpp


def test_a_text_model_is_not_taken_for_a_translator(checkpoints, tmp_path):
    save_model(build_model(recipe(checkpoints, "gpt", "task.name=wikisplit")), tmp_path)
    with pytest.raises(InputError, match="task is `wikisplit`"):
        load_prefix_model(tmp_path)


def test_code_for_pretraining_comes_in_runs_of_lines(split):
    texts = task.load_code({"train": [str(split)], "lines": 2}).pools["train"]
    assert [pair.source for pair in texts[:2]] == ["int main ( ) int n = 1 ;", "if ( n ) n ++ ;"]
