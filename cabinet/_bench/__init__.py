"""The measurements behind `cabinet bench`."""
