"""Lays the circuit board out: where its parts go, and the copper between them."""
