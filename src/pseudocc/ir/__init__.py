"""The typed, immutable tree that holds a program's one meaning, between reading and printing."""
