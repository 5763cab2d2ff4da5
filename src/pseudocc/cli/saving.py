"""Saving a translation, and saying what became of the file that was there."""

from pseudocc.cli.languages import LANGUAGES
from pseudocc.cli.messages import say
from pseudocc.diagnostics import Diagnostic
from pseudocc.outputs import Output
from pseudocc.outputs.programs import source_name
from pseudocc.translation import Translation


def save(translation: Translation, file: str, output: Output) -> bool:
    """Returns whether the program was written."""
    if not translation.code:
        return False
    if not translation.ok and output.holds_good_work():
        message = "kept as it was, since the new attempt failed"
        hint = "Leave out -o to see the attempt, or replace the file with --force."
        say(Diagnostic("note", message, hint=hint).render(str(output.path)))
        return False
    text, language = translation.code, LANGUAGES[translation.language]
    if output.path.is_file() or not output.path.exists():  # A pipe is never replaced.
        text = language.stamped(text, source_name(file, output.path.parent), not translation.ok)
    if aside := output.write(text):
        message = f"the old file may have been edited, so it is kept as {aside.name}"
        say(Diagnostic("note", message).render(str(output.path)))
    return True
