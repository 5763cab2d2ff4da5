"""C++: `program.spell` writes the IR in it, and `lifting.lift` reads a line of it."""
