"""The reader's paired programs: their format, their check, and examples made from them."""
