"""The menu's jobs on a USB drive, which run on a thread of their own."""
