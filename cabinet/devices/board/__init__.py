"""The circuit board's chips: its paddles, lamps, difficulty switches and clock."""
