"""Scores: the lists of best runs, signing them, the next one to beat, and who won among friends."""
