"""The date and time, and how far they can be believed."""
