"""What a command may replace. Every command that writes claims its outputs here, before any work.

An output replaces only a file of its own kind, never an input, and a failed attempt never replaces
good work. `force` overrules all of this but the protection of inputs.
"""

from pseudocc.outputs.kinds import Kind, Standing, json_keys, peek
from pseudocc.outputs.rule import Inputs, Output, claim, claim_folder, set_aside

__all__ = [
    "Inputs",
    "Kind",
    "Output",
    "Standing",
    "claim",
    "claim_folder",
    "json_keys",
    "peek",
    "set_aside",
]
