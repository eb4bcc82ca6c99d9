"""The two looks, which draw the same state, and what they have in common."""
