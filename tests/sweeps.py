"""Lets a test that tries many cases have a short form and a long one.

Such a test is marked `sweep`. `make test` runs its short form, and `make sweep-test` its long one.
"""

import os


def sized(*, short, long):
    """Returns whichever of the two belongs to the form that is being run."""
    return long if os.environ.get("LONG_SWEEPS") else short
