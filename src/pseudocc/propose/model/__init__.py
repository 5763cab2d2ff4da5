"""The line model: a small transformer that guesses C++ for one line."""
