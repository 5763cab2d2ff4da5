"""The blocks that lines form, and the jumps between them."""
