"""A stand-in for the network, which answers as a script says."""

import math
import subprocess
import sys
from textwrap import dedent

from pseudocc import api, syntax
from pseudocc.options import Options
from pseudocc.reader.choosing import hear
from pseudocc.reader.conversation import Guess
from pseudocc.reader.reporting import outline_heard
from pseudocc.reader.turns import question


class Script:
    """For each line, an answer, or several with their probabilities."""

    def __init__(self, *lines):
        self.text = "".join(f"{line}\n" for line, _ in lines)
        self.answers = {
            question(line): {given: 1.0} if isinstance(given, str) else given
            for line, given in lines
        }
        self.searched, self.settled = [], []

    @classmethod
    def paired(cls, text):
        """From the format of pairs/README.md."""
        parts = (part.partition("\n") for part in dedent(text).split("#| ")[1:])
        return cls(*((line, python.rstrip()) for line, _, python in parts))

    def conversation(self):
        return self

    def ask(self, asked):
        self.asked = asked
        return True

    def guesses(self, beam):
        self.searched.append(self.asked)
        return [Guess(text, math.log(share)) for text, share in self.answers[self.asked].items()]

    def likeliest(self, answers):
        assert all(answers)
        known = self.answers[self.asked]
        text = max(answers, key=lambda each: known.get(each, 0))
        return Guess(text, math.log(known.get(text, 1e-4)))

    def settle(self, guess):
        self.settled.append(guess.text)

    def rewind(self, turns):
        del self.settled[turns:]

    def translated(self, tests=(), **options):
        outline = outline_heard(hear(syntax.written(self.text).lines, self, {}))
        options = Options(**{"check": bool(tests), "to": "python"} | options)
        return api.compile_outline(outline, tests, options).translation


def output(translation, given=""):
    assert translation.ok, translation.diagnostics
    command = [sys.executable, "-S", "-c", translation.code]
    done = subprocess.run(command, input=given, text=True, capture_output=True, timeout=20)
    assert not done.stderr, done.stderr + translation.code
    return done.stdout


def remarks(translation):
    return [(d.severity, d.span and d.span.line, d.message) for d in translation.diagnostics]
