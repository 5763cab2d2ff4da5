"""The reader: a tuned language model that says in a subset of Python what a line means."""
