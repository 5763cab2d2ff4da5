"""The IR as the Python that a teacher would show."""
