"""What people say about what was found. No rebuild can recreate it, so it names its subjects by value."""
