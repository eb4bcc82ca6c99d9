"""The game's colours, beyond those that the whole cabinet shares."""

from cabinet.graphics.sprites import GOLD, WHITE

# From the table's edge to the middle of the lamp's light.
FELTS = ((10, 74, 46), (13, 90, 52), (17, 106, 60), (22, 122, 68), (30, 138, 76))
DEEP = (5, 38, 28)
MINT = (150, 214, 170)
BLACK = (16, 10, 20)
CREAM = (255, 240, 196)
BRASS = (204, 146, 36)
WOOD = (104, 50, 26)
CRIMSON = (208, 28, 44)
WINE = (112, 14, 40)
BLUE = (40, 92, 212)
NAVY = (18, 26, 84)
VIOLET = (146, 62, 196)
SKY = (120, 224, 255)

SEAT_COLOURS = {1: CRIMSON, 2: BLUE, 3: VIOLET}

# For lettering, from top to bottom.
GILT = ((255, 252, 214), (255, 234, 120), GOLD, (255, 176, 40), (240, 128, 24))
FIRE = ((255, 214, 190), (255, 130, 100), (244, 62, 52), CRIMSON)
ICE = (WHITE, WHITE, (190, 238, 255), SKY)
