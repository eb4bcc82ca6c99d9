"""The one account of who has each pin of the Pi's header."""
