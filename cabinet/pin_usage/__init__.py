"""Works out what is using each pin of the Pi's header."""
