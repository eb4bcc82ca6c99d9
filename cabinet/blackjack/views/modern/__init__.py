"""The modern look: large cards, totals and guides, for a wide screen or a tall one."""
