"""Fixed facts about the circuit board, shared by the program and by wiring/."""

from cabinet.frame.controls import Control

PRODUCT = "Black Jack cabinet board"  # in its ID EEPROM, which may also be left blank

# Its own I2C bus, which the kernel's i2c-gpio drives. GPIO 2 and 3 have the buttons.
BUS_PINS = {"sda": 14, "scl": 15}
# Every address pin is grounded.
CONVERTER_ADDRESS = 0x48  # an ADS7828
CLOCK_ADDRESS = 0x68  # a DS3231
EXPANDER_ADDRESS = 0x20  # an MCP23008

PULSE_PINS = {Control.COIN: 16, Control.NOTE: 11, Control.CARD: 24}

# (DB9 port, paddle of the pair) -> the converter's channel.
POT_CHANNELS = {(1, "a"): 0, (1, "b"): 1, (2, "a"): 2, (2, "b"): 3, (3, "a"): 4, (3, "b"): 5}

# The expander's pins, by number. The switches close to ground, and a high pin lights a lamp.
# GP7 can only be an output.
SWITCH_BITS = {Control.LEFT_DIFFICULTY: 0, Control.RIGHT_DIFFICULTY: 1}
TURN_LAMP_BITS = {1: 2, 2: 3, 3: 4}  # by seat
WELCOME_LAMP_BITS = {Control.COIN: 5, Control.NOTE: 6, Control.CARD: 7}
