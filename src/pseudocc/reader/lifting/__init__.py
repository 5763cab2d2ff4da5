"""The reader's Python as readings. It is parsed, and never executed."""
