"""Each check gets a running, installed cabinet, and returns what it saw or raises."""
