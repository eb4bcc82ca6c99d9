"""What turns any device's edges into named controls: the latch, debouncing and bindings."""
