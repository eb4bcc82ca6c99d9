"""Reading a state folder, however damaged it is."""
