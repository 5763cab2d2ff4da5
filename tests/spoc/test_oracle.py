import json
from functools import cache

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.spoc import gold, oracle
from pseudocc.spoc.candidate_file import CppLine, read_candidates
from pseudocc.spoc.problems import Task, load_problems
from pseudocc.spoc.records import GoldResult
from tests.spoc.samples import ADD, LARGER, OLD_STANDARD, WRONG_GOLD, program_of, write_dataset


def problem_of(program, folder):
    write_dataset(folder)
    return load_problems(folder / "spoc/testcases", [program])[program.probid]


def ranks(program, folder, lines, standard="gnu++17"):
    ranked = {line: [CppLine(code) for code in codes] for line, codes in lines.items()}
    entry = (program, (GoldResult(0, standard), ranked))
    return oracle.rank_hits(Task(problem_of(program, folder), (entry,)))[0].ranks


def test_gold_falls_back_to_the_old_standard(tmp_path):
    programs = [program_of(rows, i) for i, rows in enumerate([ADD, OLD_STANDARD, WRONG_GOLD])]
    task = Task(problem_of(programs[0], tmp_path), tuple((p, None) for p in programs))
    assert [each.standard for each in oracle.check_gold(task)] == ["gnu++17", "gnu++11", ""]


def test_gold_passes_where_the_library_has_no_header_for_everything(tmp_path, monkeypatch):
    monkeypatch.setattr(gold, "_WHOLE_LIBRARY", "bits/absent.h")
    monkeypatch.setattr(gold, "_headers", cache(gold._headers.__wrapped__))
    program = program_of(ADD)
    assert "bits/" not in gold.gold_source(program)
    task = Task(problem_of(program, tmp_path), ((program, None),))
    assert oracle.check_gold(task) == [GoldResult(0, "gnu++17")]


def test_a_candidate_counts_by_its_effect_on_all_tests(tmp_path):
    lines = {
        1: ["int a;", "long long b, a;", "int a, b;"],
        2: ["cin >> a;"],
        3: ["cout << a * b << endl;", "cout << a + b;", "oops", "cout << b + a << '\\n';"],
    }
    assert ranks(program_of(ADD), tmp_path, lines) == [2, None, 4]


def test_gold_in_our_layout_needs_no_compiler(tmp_path, monkeypatch):
    monkeypatch.setattr(oracle, "protocol_judge", None)
    lines = {3: ["if(a>b)"], 4: [], 6: ["else"], 7: ["cout << b;"], 8: ['cout << "\\n";']}
    program = program_of(LARGER, probid="2A")
    assert ranks(program, tmp_path, lines) == [None, None, 1, None, 1, 1, 1]
    assert ranks(program, tmp_path, lines, standard="") == [None] * 7


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": None}, "`version` 1"),
        ({"version": 2}, "has format 2"),
        ({"index": 1}, "`index` must be from 0 to 0"),
        ({"probid": "9Z"}, "has probid 1A"),
        ({"lines": {"0": []}}, "no annotated line 0"),
        ({"lines": {"1": "int a;"}}, "a list of candidates"),
        ({"lines": {"1": [3]}}, "must be a string"),
        ({}, "occurs twice"),
    ],
)
def test_bad_candidate_files(tmp_path, change, message):
    sound = {"version": 1, "index": 0, "probid": "1A", "subid": "7", "lines": {"1": ["int a;"]}}
    path = tmp_path / "other.jsonl"
    path.write_text(f"{json.dumps(sound)}\n{json.dumps(sound | change)}\n")
    with pytest.raises(InputError, match=f"other.jsonl:2: error: .*{message}"):
        read_candidates(path, [program_of(ADD)])
