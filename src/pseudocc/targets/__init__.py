"""Spelling the IR in each language, and lifting a language's own lines into readings."""
