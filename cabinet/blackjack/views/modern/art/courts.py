"""The king, the queen and the jack."""

from functools import lru_cache

from cabinet.blackjack.views.modern.art.palette import (
    BLACK,
    BLUE,
    BRASS,
    CREAM,
    CRIMSON,
    NAVY,
    WINE,
)
from cabinet.graphics.sprites import GOLD, WHITE, Sprite, in_colours

# r is the robe, q its folds and t its trim; h is hair and i its shade; s is skin, d its shade,
# p cheeks and l lips; g is gold and o dull gold; w is white, k black and e green.
_FIGURES = {
    "K": """
        ....g.....gg.....g....
        ....gg...gggg...gg....
        ....ggg.ggwwgg.ggg..w.
        ....gggggggggggggg..w.
        ....gttggrrrrggttg..w.
        ....oooooooooooooo..w.
        ...hhissssssssssihh.w.
        ...hhsiiissssiiishh.w.
        ...hhsswksssskwsshh.w.
        ...hhssssssdsssssh..w.
        ...hhsppssddssppsh..w.
        ...hhsshhhhhhhhsshh.w.
        ...ihhhhhhkkhhhhhhi.w.
        ....ihhhihhhhihhhi.ggg
        ..wwwihhihhhhihhiww.o.
        .wwkwwihhhhhhhhiwwwsss
        wwwwwwwihhhhhhiwwkwsss
        rrwwwkwwwihhiwwwwwwrgr
        rrrrwwwwwggggwwwwwrrrr
        rqrrrrwwgttttgwwrrrrqr
        rqrrgrrrgtggtgrrrgrrqr
        rqrgggrrgtggtgrrgggrqr
        rqrrgrrrgttttgrrrgrrqr
        rqrrrrqrgttttgrqrrrrqr
        rqrrrrqrgtggtgrqrrrrqr
        rqrrgrqrgtggtgrqrgrrqr
        rqrrrrqrgttttgrqrrrrqr
        oggoggoggoggoggoggoggo
    """,
    "Q": """
        ......w...ww...w......
        ......g...gg...g......
        ......gg.gggg.gg......
        ......ggggttgggg......
        .....hoooooooooohh....
        ....hhhhhhiihhhhhhh...
        ...hhhhhsssssshhhhh...
        ...hhisssssssssshhh...
        ...hiskkksssskkksih...
        ...hisswksssskwssih...
        ..hhissssssdsssssihh..
        ..hhgsppssssssppsghh..
        ..hhgisssllllsssighh..
        .t.hhiisssppsssiihhh..
        tgt.hhiissssssiihhhh..
        .t.hhhhiiddddiihhhhhh.
        .e.whhhsssssssshhhhww.
        .ewwwhhswswwswshhwwwww
        sserwwwsssttssswwwwrrr
        ssrrrwwwsssssswwwrrrqr
        rqrrrrgwwwwwwwwgrrrrqr
        rqrwrrgttttttttgrrwrqr
        rqwgwrrgtwttwtgrrwgwqr
        rqrwrrrgttwwttgrrrwrqr
        rqrrrqrrgwttwgrrqrrrqr
        rqrrrqrrgtwwtgrrqrrrqr
        rqrrrqrrrgttgrrrqrrrqr
        oggoggoggoggoggoggoggo
    """,
    "J": """
        ...............www....
        .......rrrrrr.wwwwww..
        .....rrrrrrrrrwww..ww.
        ...rrrrrrrrrrgwrr...w.
        ...qqrrrrrrrgggrrq....
        ....gggggggggtgggg....
        ....hhhhhhsshhhhhh....
        .w..hhsssssssssshh....
        www.hsiiissssiiish....
        www.hsswksssswkssh....
        .g.hhssssssdssssshh...
        .o.hhspsssddssspshh...
        .o.hhsssksssskssshh...
        .o.ihhssskkkkssshhi...
        .o..iihsssssssshii....
        .o...wwwddddddwww.....
        .o.wwwwwwwsswwwwwwww..
        sssttwwwwwggwwwwwttttt
        ssstttrrwwggwwrrrtgtgt
        totgtrrrrrggrrrggtgtgt
        totgtrrrrrkkrrggrtgtgt
        totgtqrrrrggrggrqtgtgt
        tottqrrrrrggggrrrqtttt
        rorrqrrrrrgggrrrrqrrrr
        rorrqrrrrgggrrrrrqrrrr
        rorrqrrrggggrrrrrqrrrr
        rorrqrrggrkkrrrrrqrrrr
        oggoggoggoggoggoggoggo
    """,
}
_HAIR = {
    "K": {"h": (214, 218, 230), "i": (140, 146, 170)},
    "Q": {"h": (150, 70, 34), "i": (92, 40, 24)},
    "J": {"h": (236, 150, 48), "i": (168, 90, 28)},
}
_COMMON = {
    "s": (255, 206, 160),
    "d": (222, 152, 112),
    "p": (250, 150, 136),
    "l": CRIMSON,
    "g": GOLD,
    "o": BRASS,
    "w": WHITE,
    "k": BLACK,
    "e": (30, 138, 76),
}
_RED_SUIT = {"r": CRIMSON, "q": WINE, "t": BLUE, "-": (176, 214, 240)}
_BLACK_SUIT = {"r": BLUE, "q": NAVY, "t": CRIMSON, "-": CREAM}
_ROBE = slice(-7, -1)  # the rows that are repeated to make a figure taller


@lru_cache(maxsize=48)
def portrait(rank: str, is_red: bool, width: int, height: int, scale: int) -> Sprite:
    """Returns as much of the figure as fills this size. A small one has a head at each end."""
    figure, across, down = _outlined(rank), width // scale, height // scale
    left = (len(figure[0]) - across) // 2
    rows = [row[left : left + across] for row in figure]
    if scale == 1:
        half = [*rows[: down // 2 - 1], rows[-1]]
        rows = half + [row[::-1] for row in half[::-1]]
    else:
        rows = [*(rows[:-1] + rows[_ROBE] * 3)[: down - 1], rows[-1]]
    palette = _COMMON | _HAIR[rank] | (_RED_SUIT if is_red else _BLACK_SUIT)
    return in_colours(rows, palette, scale)


@lru_cache(maxsize=3)
def _outlined(rank: str) -> list[str]:
    rows = ["." * 22, *_FIGURES[rank].split()]
    filled = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}

    def ground(x: int, y: int) -> str:
        return "k" if filled & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} else "-"

    return [
        "".join(ground(x, y) if mark == "." else mark for x, mark in enumerate(row))
        for y, row in enumerate(rows)
    ]
