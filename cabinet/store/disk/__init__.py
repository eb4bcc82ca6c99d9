"""The store's rows, and the files that hold them."""
