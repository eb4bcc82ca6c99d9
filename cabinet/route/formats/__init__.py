"""The files that leave a cabinet: exports and backups."""
