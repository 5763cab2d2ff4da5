"""Spells out the shorthand of books and contests as plain statements, with loops and names."""

from pseudocc.syntax.notation import (
    attributes,
    bindings,
    bracketed,
    definitions,
    gathering,
    idioms,
    routines,
    sentinels,
    sorting,
    spares,
    stretches,
    symbols,
)
from pseudocc.syntax.notation.survey import Survey
from pseudocc.syntax.outline import Outline

_PASSES = (
    spares.with_spares_apart,
    symbols.with_stores_returned,
    definitions.with_formulas_as_functions,
    definitions.with_sizes_known,
    symbols.with_subscripts,
    bracketed.with_attributes_dotted,
    idioms.with_idioms_spelt_out,
    routines.with_own_tables,
    sentinels.with_sentinels_apart,
    bindings.with_ends_passed,
    bindings.with_bound_parameters,
    bindings.with_tuples_bound,
    sorting.with_keys_spelt_out,
    attributes.with_attributes_as_arrays,
    symbols.with_symbols_as_text,
    symbols.with_sets_as_written,
    stretches.with_stretches_spelt_out,
    gathering.with_loops_for_gathering,
)


def spelt_out(outline: Outline) -> Outline:
    if outline.dialect.wordings == "formal":
        return outline
    survey = Survey(outline)
    for each in _PASSES:
        outline = each(survey)
        survey = survey if outline is survey.outline else Survey(outline)
    return outline
