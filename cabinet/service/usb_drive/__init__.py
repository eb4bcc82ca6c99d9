"""Pages for exports, backups and restores on a USB drive."""
