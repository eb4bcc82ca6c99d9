"""Says why the game did not start, and writes the facts for a bug report.

It has to work when the game's environment does not. So it needs only Python's own library, and the
installer keeps a second copy outside that environment, which is the one that systemd runs.
"""
