"""Fixed facts about connectors, and the default wiring."""
