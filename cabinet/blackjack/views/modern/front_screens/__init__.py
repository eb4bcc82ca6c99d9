"""The screens before the table: attract mode and how to play."""
