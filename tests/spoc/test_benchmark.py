"""The runner, on a search that knows its answers. tests/cli runs it on the real one."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

from pseudocc import api
from pseudocc.batch.workers import attempt
from pseudocc.diagnostics import InputError
from pseudocc.options import READER_OFF, READER_VARIABLE
from pseudocc.spoc import benchmark, solving
from pseudocc.spoc.candidate_file import CppLine
from pseudocc.spoc.dataset import read_split
from pseudocc.spoc.failures import kind_of
from pseudocc.spoc.gold import gold_source
from pseudocc.spoc.report import write_report
from pseudocc.spoc.settings import Settings
from tests.spoc.samples import ADD, MISLEADING, program_of, write_dataset

CODE = {text: code for text, code, _ in ADD} | {"print a * b": "cout << a * b << endl;"}
SLOW = [*ADD[:3], ("print <b>a + b</b>", ADD[3][1], 1), *ADD[4:]]
SLOW_TRIALS = 150


class InProcess:
    def map(self, function, jobs):
        return ((job, attempt(function, job)) for job in jobs)


@pytest.fixture
def searched(monkeypatch):
    """The last line of each program searched."""
    log = []

    def search_outline(outline, tests, options):
        assert [test.input for test in tests] == ["2 2\n"]
        code = {s: CODE.get(s.text, ADD[3][1]) for s in outline.walk() if s.text}
        log.append(list(code)[-1].text)
        needed = SLOW_TRIALS if log[-1] == SLOW[3][0] else 1
        rows = [*ADD[:3], ("", list(code.values())[-1], 1), *ADD[4:]]
        return SimpleNamespace(
            source=gold_source(program_of(rows)),
            passed=needed <= options.budget,
            trials=min(needed, options.budget),
            code=code,
        )

    def candidates(program, options):
        texts = {line: program.rows[line].text for line in program.annotated_lines}
        return {n: (CppLine(CODE.get(text, ";")), CppLine(ADD[3][1])) for n, text in texts.items()}

    monkeypatch.setattr(api, "search_outline", search_outline)
    monkeypatch.setattr(solving, "ranked_candidates", candidates)
    monkeypatch.setattr(api, "model_signature", lambda model: "scripted")
    monkeypatch.setattr(benchmark, "write_report", lambda *_: None)
    return log


@pytest.fixture
def settings(tmp_path, searched):
    split = write_dataset(tmp_path, [("1A", ADD), ("1A", MISLEADING), ("1A", SLOW)])
    return Settings(split, tmp_path / "run")


def run(settings, **changes):
    return benchmark.run_benchmark(replace(settings, **changes), InProcess())


def results(folder):
    return [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]


def test_results_and_summary(settings):
    summary = run(settings)
    outcomes = [
        (r["trials"], r["passed_public"], r["passed_hidden"]) for r in results(settings.out)
    ]
    assert outcomes == [(1, True, True), (1, True, False), (100, False, False)]
    assert results(settings.out)[0]["lines"]["2"] == "cin >> a >> b;"
    assert summary["success"]["100"]["count"] == summary["passed_public_only"]["count"] == 1


def test_the_reader_is_off_whatever_the_environment_says(settings, monkeypatch):
    monkeypatch.setenv(READER_VARIABLE, "some/reader")
    assert settings.options.reader_folder == READER_OFF


def test_resuming_redoes_only_a_cut_record(settings, searched):
    first = run(settings)
    path = settings.out / "results.jsonl"
    path.write_bytes(path.read_bytes()[:-20])
    searched.clear()
    assert run(settings)["success"] == first["success"]
    assert searched == [SLOW[3][0]]
    assert [r["index"] for r in results(settings.out)] == [0, 1, 2]


def test_a_sample_grows_and_shrinks_without_repeating_work(settings, searched):
    for sample in (1, 2, 1, None):
        assert run(settings, sample=sample)["programs"] == len(results(settings.out))
    assert len(searched) == 3
    assert [p.index for p in replace(settings, every=2).choose(read_split(settings.split))] in (
        [0, 2],
        [2, 0],
    )


def test_a_higher_budget_redoes_only_what_ran_out(settings, searched, tmp_path):
    run(settings)
    searched.clear()
    summary = run(settings, out=tmp_path / "more", budget=1000, start_from=settings.out)
    assert searched == [SLOW[3][0]]
    assert [summary["success"][budget]["count"] for budget in ("100", "1000")] == [1, 2]


def test_runs_of_two_signatures_are_never_mixed(settings, searched, tmp_path):
    run(settings)
    for changes in ({}, {"out": tmp_path / "other", "start_from": settings.out}):
        with pytest.raises(InputError, match="has strict False, but this one has True"):
            run(settings, strict=True, **changes)
    run(settings, strict=True, restart=True)
    assert len(searched) == 6


@pytest.mark.parametrize("name", ["summary.json", "report.html", "results.jsonl", "run.json"])
def test_another_programs_files_are_replaced_only_by_force(settings, searched, name):
    settings.out.mkdir()
    (settings.out / name).write_text("mine\n")
    with pytest.raises(InputError, match="--force"):
        run(settings, restart=True)
    assert ((settings.out / name).read_text(), searched) == ("mine\n", [])
    assert run(settings, force=True)["programs"] == 3


def test_a_run_is_not_discarded_by_force_nor_while_it_is_an_input(settings, searched):
    run(settings)
    with pytest.raises(InputError, match="would overwrite an input"):
        run(settings, start_from=settings.out, restart=True, force=True)
    run(settings, force=True)
    assert len(searched) == 3


def test_a_report_replaces_only_a_report(settings, tmp_path):
    run(settings)
    before, page = results(settings.out), tmp_path / "page.html"
    with pytest.raises(InputError, match="would overwrite an input"):
        write_report([settings.out], settings.out / "results.jsonl", force=True)
    assert results(settings.out) == before
    page.write_text("<p>mine</p>")
    with pytest.raises(InputError, match="not a report that pseudocc wrote"):
        write_report([settings.out], page)
    assert page.read_text() == "<p>mine</p>"
    write_report([settings.out], page, force=True)
    write_report([settings.out], page)
    assert "SPoC benchmark" in page.read_text()


def test_an_exception_fails_one_program_and_is_tried_again(settings, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(api, "search_outline", lambda *_: 1 / 0)
        assert run(settings)["errors"] == 3
    assert "ZeroDivisionError" in results(settings.out)[0]["error"]
    assert run(settings)["errors"] == 0


def test_oracles_diagnoses_and_a_report_on_two_runs(settings, tmp_path):
    ours = run(settings, oracle=True, diagnose=True)
    assert ours["ceiling"]["count"] == 3
    assert [s["count"] for s in ours["oracle"]["program"].values()] == [1, 3, 3, 3]
    assert {"kind": "output", "count": 1, "gold_proposed": 1} in ours["failure_kinds"]
    exported = settings.out / "candidates.jsonl"
    theirs = run(settings, out=tmp_path / "$x", search=False, oracle=True, candidates=exported)
    assert theirs["oracle"] == ours["oracle"]

    write_report([settings.out, tmp_path / "$x"], tmp_path / "both.html")
    page = (tmp_path / "both.html").read_text()
    assert page.count("<figure>") == 6
    assert all(text in page for text in ("86.7", "$x", "scripted", "print &lt;b&gt;a + b"))
    assert "://" not in page


def test_a_test_split_shows_no_program_text(settings, tmp_path):
    split = write_dataset(tmp_path, [("1A", MISLEADING)], "spoc-testp.tsv")
    run(settings, split=split)
    write_report([settings.out], tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "46.1" in page
    assert "a * b" not in page
    with pytest.raises(InputError, match="for reporting only"):
        run(settings, split=split, diagnose=True)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("} else if (x) {", "if header"),
        ("for (;;) cin >> x;", "one-line loop"),
        ("cin >> x;", "input"),
        ('<< "\\n";', "output"),
        ("x = 1 << k;", "assignment"),
        ("vector<int> v(n);", "declaration"),
        ("int f(int x) {", "function header"),
        ("sort(a, a + n);", "call"),
        ("return x;", "jump"),
    ],
)
def test_kinds_of_statement(code, kind):
    assert kind_of(code, code.endswith("{")) == kind


def test_the_files_of_a_later_release_are_refused_and_kept(settings, searched):
    run(settings)
    newer = '{"version": 2}'
    for name in ("run.json", "summary.json"):
        (settings.out / name).write_text(newer)
    with pytest.raises(InputError, match=r"run.json: error: the file has format 2.*\n  Upgrade"):
        run(settings)
    assert (settings.out / "run.json").read_text() == newer
    with pytest.raises(InputError, match=r"summary\.json: error: the file has format 2"):
        write_report([settings.out], settings.out / "report.html")
