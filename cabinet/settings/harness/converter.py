"""Fixed facts about the MCP3008, the converter that gives a Pi its paddles."""

# SPI's own pins, so that the kernel does the work. gpiozero can do it where that bus is missing.
CONVERTER_PINS = {"clock": 11, "mosi": 10, "miso": 9, "select": 8}
CHANNELS = range(8)
PADDLE_CHANNELS = (0, 1, 2)  # of seats 1 to 3
# Seat -> its DB9 port, and which paddle of the pair.
PADDLE_PLUGS = {1: (1, "a"), 2: (1, "b"), 3: (2, "a")}
