"""Tests as people keep them."""

import contextlib
import os
import random
import zipfile

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.judge import TestCase, load_tests
from pseudocc.judge.testcases import listing
from tests.source.documents import zipped

LAYOUTS = [
    ("{}.in", "{}.out"),
    ("{}.IN", "{}.ANS"),
    ("{}.in.txt", "{}.out.txt"),
    ("{}.in", "{}.ans.txt"),
    ("{}", "{}.a"),
    ("{}.txt", "{}.ans"),
    ("input{}.txt", "output{}.txt"),
    ("Input_{}.txt", "expected_output_{}.txt"),
    ("{}-in.txt", "{}-out.txt"),
    ("input.{}", "output.{}"),
    ("in{}", "out{}"),
    ("{}.stdin", "{}.stdout"),
    ("{}.dat", "{}.res"),
    ("I.{}", "O.{}"),
    ("{}.i", "{}.o"),
    ("{}.in ", "{}.out "),
    ("input/{}.txt", "output/{}.txt"),
    ("input/input{}.txt", "output/output{}.txt"),
    ("in/{}.in", "out/{}.out"),
    ("{}/input.txt", "{}/output.txt"),
]
CLUTTER = dict.fromkeys(
    "._1.in __MACOSX/9.in .git/9.in README.md notes.txt input_format.txt a.out a.txt libm.a 1.png "
    "output/README.txt out/1.cpp 1.in:Zone.Identifier 1.in~ Makefile statement.pdf".split(),
    "\0",
)


@pytest.fixture(params=["folder", "zip"])
def load(request, tmp_path_factory):
    def load(files):
        place = tmp_path_factory.mktemp("layout") / "tests"
        if request.param == "zip":
            place.write_bytes(zipped({f"top/{name}": text for name, text in files.items()}))
        for name, text in files.items() if request.param == "folder" else ():
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).write_text(text)
        return load_tests(place)

    return load


@pytest.mark.parametrize(("given", "answer"), LAYOUTS)
def test_each_layout_is_read(load, given, answer):
    files = {x.format(n): n + end for n in ("10", "2") for x, end in ((given, "?"), (answer, "!"))}
    assert load(files | CLUTTER) == (TestCase("2", "2?", "2!"), TestCase("10", "10?", "10!"))


def test_subfolders_name_their_tests_and_run_last(load):
    names = ["z", "sample/1", "secret/1", "secret/group2/1", "secret/group10/1"]
    tests = load({f"{name}.{suffix}": name for name in names[::-1] for suffix in ("in", "ans")})
    assert [(test.name, test.input) for test in tests] == [(name, name) for name in names]


def test_one_number_in_two_layouts_is_two_tests(load):
    tests = load({"1.in": "a", "1.out": "b", "input1.txt": "c", "output1.txt": "d"})
    assert tests == (TestCase("1.in", "a", "b"), TestCase("input1.txt", "c", "d"))


@pytest.mark.parametrize("name", ["my{}put.txt", "secret_{}puts/big.txt", "sample{}2.txt"])
def test_a_mark_may_end_a_longer_name(load, name):
    tests = load({"1.in": "a", "1.out": "b", name.format("in"): "c", name.format("out"): "d"})
    assert sorted(test.input + test.expected for test in tests) == ["ab", "cd"]


@pytest.mark.parametrize("others", [["input_small.txt", "output_small.txt"], ["output_huge.txt"]])
def test_a_doubtful_name_is_a_test_among_others_like_it(load, others):
    with pytest.raises(InputError, match=r"input_big\.txt: error: this test has no answer"):
        load(dict.fromkeys(["1.in", "1.out", "input_big.txt", *others], ""))


def test_a_pair_with_a_suffix_of_its_own_is_named(load):
    with pytest.raises(InputError, match=r"input\.big: error: this looks like a test"):
        load(dict.fromkeys(["1.in", "1.out", "input.big", "output.big"], ""))


def test_a_broken_link_may_have_been_a_folder_of_tests(tmp_path):
    for name in ("1.in", "1.out"):
        (tmp_path / name).write_text("")
    (tmp_path / "secret").symlink_to("gone")
    with pytest.raises(InputError, match="secret: error: this link leads nowhere"):
        load_tests(tmp_path)


def test_answers_that_agree_are_one(load):
    assert load({"1.in": "", "1.ans": "2", "1.out": "2\r\n"}) == (TestCase("1", "", "2\n"),)


def test_old_mac_line_ends_are_line_ends(load):
    assert load({"input.txt": "1\r2\r", "output.txt": "3\r"}) == (TestCase("1", "1\n2\n", "3\n"),)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("secret/2.in", "this test has no answer"),
        ("input2.txt", "this test has no answer\n.*output2.txt"),
        ("input1.txt", "this test has no answer"),
        ("input/2.txt", "this test has no answer\n.*output/2.txt"),
        ("2.in.txt", "this test has no answer"),
        ("task.in.2a", "this test has no answer"),
        ("sampleinput2.txt", "this test has no answer"),
        ("testout2.txt", "this answer has no input"),
        ("secret_input/big.txt", "this test has no answer"),
        ("task.in 2", "this test has no answer"),
        ("task.in2", "this test has no answer"),
        ("input/2.json", "this may hold tests"),
        ("output2.txt", "this answer has no input"),
        ("02.a", "this answer has no input"),
        ("02", "this looks like a test"),
        ("test2.txt", "this looks like a test"),
        ("2.in.gz", "this may hold tests"),
        ("input2.docx", "this may hold tests"),
        ("secret.zip", "this may hold tests"),
        ("more.txt", "this SPoC file is not read"),
    ],
)
def test_a_file_that_looks_like_a_test_is_used_or_named(load, name, message):
    with pytest.raises(InputError, match=f"/{name}: error: {message}"):
        load({"1.in": "", "1.out": "", name: "###ENDINPUT###\n###ENDOUTPUT###"})


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ({"1.ans": "3"}, "1.out: error: this answer differs from .*1.ans"),
        ({"1.in.txt": ""}, "1.in: error: this test has another input, .*1.in.txt"),
        ({"2.in": "", "3.in": "", "4.out": ""}, "(?s)2.in: error.*unused: .*3.in, .*4.out"),
    ],
)
def test_files_that_conflict_are_named(load, others, message):
    with pytest.raises(InputError, match=message):
        load({"1.in": "", "1.out": "2"} | others)


def test_mixed_layouts_lose_no_test_and_notice_any_missing_file(load):
    chance = random.Random(1)
    for _ in range(25):
        files = {}
        for number in range(1, chance.randint(3, 8)):
            folder = chance.choice(["", "sample/", "secret/", "secret/é 1/"])
            files |= {folder + x.format(number): str(number) for x in chance.choice(LAYOUTS)}
        assert sorted(x for t in load(files) for x in (t.input, t.expected)) == sorted(
            files.values()
        )
        number = files.pop(chance.choice(list(files)))
        with pytest.raises(InputError) as refusal:
            load(files)
        assert refusal.value.file.endswith(next(x for x in files if files[x] == number))


def test_the_limits_hold(load, monkeypatch):
    monkeypatch.setattr(listing, "MAX_BYTES", 1 << 20)
    with pytest.raises(InputError, match="1 MB"):
        load({"1.in": " " * (2 << 20), "1.out": ""})
    monkeypatch.setattr(listing, "MAX_FILES", 3)
    with pytest.raises(InputError, match="over 3 files"):
        load(dict.fromkeys(["1.in", "1.out", "2.in", "2.out"], ""))


def test_links_pipes_and_deep_folders_cannot_hang_it(tmp_path):
    for name in ("1.in", "1.out", "2.out"):
        (tmp_path / name).write_text("")
    (tmp_path / "again").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "2.in")
    with pytest.raises(InputError, match="not an ordinary file"):
        load_tests(tmp_path)
    (tmp_path / ("d/" * 9)).mkdir(parents=True)
    with pytest.raises(InputError, match="8 folders deep"):
        load_tests(tmp_path)


def test_a_zip_file_may_have_windows_paths_but_no_links(tmp_path):
    file = tmp_path / "tests.zip"
    file.write_bytes(zipped({"input\\1.txt": "a", "output\\1.txt": "b"}))
    assert load_tests(file) == (TestCase("1", "a", "b"),)
    link = zipfile.ZipInfo("2.in")
    link.external_attr = 0o120777 << 16
    file.write_bytes(zipped({link: "1.in", "2.out": ""}))
    with pytest.raises(InputError, match="this is a link"):
        load_tests(file)


def test_damaged_zip_files_and_odd_names_never_crash(tmp_path):
    chance, file = random.Random(2), tmp_path / "tests.zip"
    pieces = ["in", "out", ".", "/", "..", "1", ".txt", ".a", ".gz", "input", " ", "é", "\\", "²"]
    for _ in range(400):
        odd = {"".join(chance.choices(pieces, k=chance.randint(1, 5))): "" for _ in range(2)}
        data = zipped({"9.in": "1 2 3", "9.out": "6"} | odd)
        cut = chance.randrange(len(data))
        for content in (data, data[:cut] + chance.randbytes(2) + data[cut + 2 :]):
            file.write_bytes(content)
            with contextlib.suppress(InputError):
                assert load_tests(file)
