"""Mistakes that can be seen without running the program."""
