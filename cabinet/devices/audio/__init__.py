"""The speaker, and the choice of sound card."""
