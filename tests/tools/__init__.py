"""Programs for developers, which the Makefile runs."""
