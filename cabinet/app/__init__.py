"""Builds a cabinet from its parts, and runs it frame by frame."""
