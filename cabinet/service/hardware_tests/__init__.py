"""Pages that test the controls, the outputs, the picture and the sound."""
