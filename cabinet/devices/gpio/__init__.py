"""What is wired to the Pi's own pins."""
