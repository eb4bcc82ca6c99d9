"""Books that only grow: what each card took, and how any two sets of books are merged."""
