"""Where arrays start, and how they are held."""
