"""Builders for notation/*.lark."""

from pseudocc.syntax.grammar.build.notation import actions, heads, series, stretches, values

MODULES = (values, heads, series, stretches, actions)
