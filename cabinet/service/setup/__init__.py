"""The first start, the wiring wizard and the paddles' calibration."""
