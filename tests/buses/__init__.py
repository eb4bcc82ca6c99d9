"""Simulated chips, and the parts of a kernel through which they are reached."""
