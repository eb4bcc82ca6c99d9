"""What the sticks and paddles do at the table."""
