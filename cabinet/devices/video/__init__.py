"""The window or the screen."""
