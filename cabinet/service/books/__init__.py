"""Pages that show the books, make collections and set the clock."""
