"""The game as the store keeps it: writing, reading, checking and merging its document."""
