"""Every screen, as machines that are showing it."""
