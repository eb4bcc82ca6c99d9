"""Works out the coach's charts from the rules. The game never imports it."""
