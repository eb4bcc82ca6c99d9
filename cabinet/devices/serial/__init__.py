"""Serial ports, and the Arduino on one."""
