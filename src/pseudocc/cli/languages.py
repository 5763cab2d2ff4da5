"""The kind of file that each target is saved as."""

from pseudocc.outputs.cpp import CPP
from pseudocc.outputs.programs import Language
from pseudocc.outputs.python import PYTHON
from pseudocc.translation import Target

LANGUAGES: dict[Target, Language] = {
    "cpp": CPP,
    "python": PYTHON,
    "ir": Language("IR", ".ir", ";"),
}
