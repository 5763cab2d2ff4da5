"""What `Input:` and `Output:` lines say, for a program that does not read or print by itself."""
