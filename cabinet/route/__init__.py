"""What leaves a cabinet or comes back to it: exports, backups, the report and the USB drive."""
