"""The pictures that the views are made of. All are our own."""
