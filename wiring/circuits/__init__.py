"""One module for each circuit, which draws it from a pin map."""
