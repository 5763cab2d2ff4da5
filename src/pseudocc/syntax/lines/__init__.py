"""What each line says, in the light of the other lines."""
