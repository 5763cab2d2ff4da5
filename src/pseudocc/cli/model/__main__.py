"""`python -m pseudocc.cli.model`, for launchers and for machines that only train."""

import sys

from pseudocc.cli.messages import say
from pseudocc.cli.model import app
from pseudocc.diagnostics import InputError

if __name__ == "__main__":
    try:
        app()
    except InputError as error:
        say(str(error))
        sys.exit(2)
