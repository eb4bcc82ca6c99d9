"""The sources of the KiCad project in wiring/board/, and what turns it into files to order."""
