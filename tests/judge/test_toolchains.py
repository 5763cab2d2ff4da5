"""Compilers and libraries that live outside the system's folders."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from pseudocc.judge import Judge, Limits
from tests.judge.programs import DOUBLING, SILENCE, c, cpp
from tests.judge.test_containment import WAYS, output
from tests.judge.test_islands import check_alone_and_in_company
from tests.judge.test_optimising import COUNTING

pytestmark = pytest.mark.usefixtures("contained")


def conda_compiler():
    """PSEUDOCC_TEST_CXX, or else the g++ of the active conda environment."""
    active = os.environ.get("CONDA_PREFIX")
    return os.environ.get("PSEUDOCC_TEST_CXX") or (active and shutil.which(f"{active}/bin/g++"))


def answer_in(folder, name="1.out"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text("12345")
    return folder / name


def check_that_it_is_hidden(judge, answer):
    assert judge.warning is None
    for way in WAYS:
        assert output(judge, f'printf("%d", open("{answer}", O_RDONLY));', way) == "-1"
    including = judge.judge(c("", f'int n =\n#include "{answer}"\n;'), SILENCE)
    assert "Permission denied" in including.errors[0].message


def test_a_compiler_whose_linker_is_a_link_into_its_prefix(judge, tmp_path, monkeypatch):
    """As conda-forge lays it out: libexec/ld and libexec/as lead to long names in bin/."""
    if judge.compiler.is_clang:
        pytest.skip("needs g++")
    programs, helpers = tmp_path / "prefix/bin", tmp_path / "prefix/libexec"
    programs.mkdir(parents=True)
    helpers.mkdir()
    for name in ("as", "ld"):
        shutil.copy(shutil.which(name), programs / f"triple-{name}")
        (helpers / name).symlink_to(f"../bin/triple-{name}")
    monkeypatch.setenv("PSEUDOCC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CXX", shlex.join([*judge.compiler.command, f"-B{helpers}/"]))
    check_that_it_is_hidden(Judge(), answer_in(helpers / "tests"))


def test_only_the_libraries_in_ld_library_path_can_be_read(judge, tmp_path, monkeypatch):
    asking = [*judge.compiler.command, "-print-file-name=libgcc_s.so.1"]
    library = Path(subprocess.check_output(asking, text=True).strip())
    shutil.copy(library, tmp_path)
    monkeypatch.setenv("PSEUDOCC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    moved = Judge()
    check_that_it_is_hidden(moved, answer_in(tmp_path / "tests"))
    check_that_it_is_hidden(moved, answer_in(tmp_path, "01.a"))
    opening = f'printf("%d", open("{tmp_path / library.name}", O_RDONLY) > 0);'
    assert output(moved, opening, "executable") == "1"


def test_the_lib_folder_beside_a_compiler_is_not_opened_up(judge, tmp_path, monkeypatch):
    script = tmp_path / "bin/compiler"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\nexec {shlex.join(judge.compiler.command)} "$@"\n')
    script.chmod(0o755)
    answer = answer_in(tmp_path / "lib/tests")
    monkeypatch.setenv("PSEUDOCC_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CXX", str(script))
    check_that_it_is_hidden(Judge(), answer)


@pytest.mark.skipif(not conda_compiler(), reason="needs a conda g++, or PSEUDOCC_TEST_CXX")
def test_a_real_conda_compiler(tmp_path, monkeypatch):
    monkeypatch.setenv("CXX", conda_compiler())
    judge = Judge()
    check_that_it_is_hidden(judge, answer_in(tmp_path))
    check_alone_and_in_company(judge)
    assert judge.judge(cpp("cout << 2 * n;", "extern int unused;"), DOUBLING).accepted
    assert judge.judge(COUNTING, DOUBLING, limits=Limits(0.1)).accepted
