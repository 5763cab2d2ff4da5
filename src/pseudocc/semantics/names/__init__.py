"""What each name stands for, where it is declared and how it is passed."""
