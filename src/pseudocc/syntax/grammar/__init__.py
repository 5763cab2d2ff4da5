"""The grammar of one line of pseudocode, and its parser."""
