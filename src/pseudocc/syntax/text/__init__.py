"""A file's lines without their markup, numbers and typography."""
