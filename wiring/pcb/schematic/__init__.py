"""Draws the circuit board's schematic."""
