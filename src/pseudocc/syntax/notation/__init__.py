"""Spells out the shorthand of books and contests as plain statements, with loops and names."""

from pseudocc.syntax.notation.attributes import with_attributes_as_arrays
from pseudocc.syntax.notation.bindings import (
    with_bound_parameters,
    with_ends_passed,
    with_tuples_bound,
)
from pseudocc.syntax.notation.bracketed import with_attributes_dotted
from pseudocc.syntax.notation.definitions import with_formulas_as_functions, with_sizes_known
from pseudocc.syntax.notation.gathering import with_loops_for_gathering
from pseudocc.syntax.notation.idioms import with_idioms_spelt_out
from pseudocc.syntax.notation.routines import with_own_tables
from pseudocc.syntax.notation.sentinels import with_sentinels_apart
from pseudocc.syntax.notation.sorting import with_keys_spelt_out
from pseudocc.syntax.notation.spares import with_spares_apart
from pseudocc.syntax.notation.stretches import with_stretches_spelt_out
from pseudocc.syntax.notation.survey import Survey
from pseudocc.syntax.notation.symbols import (
    with_sets_as_written,
    with_stores_returned,
    with_subscripts,
    with_symbols_as_text,
)
from pseudocc.syntax.outline import Outline

_PASSES = (
    with_spares_apart,
    with_stores_returned,
    with_formulas_as_functions,
    with_sizes_known,
    with_subscripts,
    with_attributes_dotted,
    with_idioms_spelt_out,
    with_own_tables,
    with_sentinels_apart,
    with_ends_passed,
    with_bound_parameters,
    with_tuples_bound,
    with_keys_spelt_out,
    with_attributes_as_arrays,
    with_symbols_as_text,
    with_sets_as_written,
    with_stretches_spelt_out,
    with_loops_for_gathering,
)


def spelt_out(outline: Outline) -> Outline:
    if outline.dialect.wordings == "formal":
        return outline
    survey = Survey(outline)
    for each in _PASSES:
        outline = each(survey)
        survey = survey if outline is survey.outline else Survey(outline)
    return outline
