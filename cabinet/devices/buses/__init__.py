"""The kernel's I2C and SPI buses, and the thread that reads the chips on one."""
