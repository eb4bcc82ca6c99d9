"""The cartridge look: the table of 1977, with only what it lacked added in the same style."""
