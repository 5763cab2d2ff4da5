"""C++ as text: its tokens, its parse trees, and the names of its library."""
