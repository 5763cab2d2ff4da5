"""Many programs through a target at once: C++ with one compile, and Python in one process."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from pseudocc import api, syntax
from pseudocc.options import Options
from pseudocc.targets import languages
from tests.corpus.samples import build

LANGUAGES = ("cpp", "python")


class Run(NamedTuple):
    output: str
    errors: str
    status: int

    @property
    def shown(self):
        """Without the white space at the ends of lines, and at the end."""
        lines = (line.rstrip() for line in (self.output + self.errors).splitlines())
        return "\n".join(lines).rstrip("\n")


def compiled(text, style=None):
    """The first answer, with its IR."""
    return api.compile_outline(syntax.read(text, style), (), Options(check=False))


def run_all(language, sources, inputs):
    """For each source, a run for each of its inputs."""
    return (_run_cpp if language == "cpp" else _run_python)(sources, inputs)


def _run_python(sources, inputs):
    command = [sys.executable, "-I", "-S", Path(__file__).with_name("forking.py")]
    jobs = json.dumps(list(zip(sources, inputs, strict=True)))
    done = subprocess.run(command, input=jobs, text=True, stdout=subprocess.PIPE, check=True)
    return [[Run(*run) for run in runs] for runs in json.loads(done.stdout)]


def _run_cpp(sources, inputs):
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "programs")
        errors = build(sources, binary)
        assert not errors, errors[:2000]
        return [[_run(binary, at, given) for given in each] for at, each in enumerate(inputs)]


def _run(binary, number, given):
    command = [binary, str(number)]
    with tempfile.TemporaryDirectory() as folder:  # For the files that it writes.
        done = subprocess.run(
            command, input=given.encode(), capture_output=True, timeout=60, cwd=folder
        )
    output, errors = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    return Run(output, errors, done.returncode)


def plain(answer, language):
    return languages.Source(languages.speller(language)(answer.program))


def checked(answer, language, events=0):
    return languages.checked(answer.program, language, answer.checks_overflow, events)


def run_through_both(answers, inputs, source=plain):
    """For each answer, its runs in C++ and in Python."""
    runs = (run_all(x, [source(answer, x).text for answer in answers], inputs) for x in LANGUAGES)
    return list(zip(*runs, strict=True))
