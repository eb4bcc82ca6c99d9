"""The head and foot of a seat's column: its number, chips, bet, count and standing."""

from cabinet.blackjack.events import Ask
from cabinet.blackjack.rules.rulesets import BANK
from cabinet.blackjack.table.questions import Option
from cabinet.blackjack.table.timeouts import COUNTDOWN
from cabinet.blackjack.views import finish_words, wording
from cabinet.blackjack.views.modern.art.palette import CREAM, DEEP, FELTS, MINT, SEAT_COLOURS, SKY
from cabinet.blackjack.views.modern.columns import HEADER, Column, footer_top
from cabinet.blackjack.views.modern.hands import Room
from cabinet.blackjack.views.snapshots import SeatSnapshot, Standing
from cabinet.graphics import font
from cabinet.graphics.scene import CENTRE, RIGHT, Scene
from cabinet.graphics.sprites import GOLD, SALMON, WHITE, Colour
from cabinet.language.languages import Language

SUBHEAD_Y = 19
_CHIPS_X = 14


def panel_view(scene: Scene, column: Column, is_lit: bool) -> None:
    left, top, width, height = column.whole
    scene.box(left + 1, top + 1, width - 2, HEADER - 1, DEEP)
    scene.box(*column.guide, DEEP)
    scene.box(left + 2, top + 3, 9, 14, SEAT_COLOURS[column.seat])
    scene.text(str(column.seat), left + 4, top + 6)
    # Four lines that do not touch, so that the cards inside need not be repainted.
    colour = GOLD if is_lit else FELTS[0]
    for y in (top, top + height - 1):
        scene.box(left + 1, y, width - 2, 1, colour)
    for x in (left, left + width - 1):
        scene.box(x, top + 1, 1, height - 2, colour)


def chips_view(scene: Scene, room: Room, chips: int) -> None:
    """Draws the count of chips. It is a view apart, since it changes on every frame of a payout."""
    for place, digit in enumerate(f"{chips:03}"):  # so that no new sprite is ever needed
        x = room.left + _CHIPS_X + place * font.ADVANCE * 2
        scene.put(font.glyph(digit, WHITE, 2), x, room.top + 3)


def draw_header(scene: Scene, column: Column, seat: SeatSnapshot) -> None:
    finish, room, tr = seat.finish, column.whole, scene.tr
    if seat.ask is Ask.BET:
        scene.show(_bet_view, room, seat.bet, GOLD, False)
    elif finish and finish.is_shown and finish.place is not None:
        scene.show(_place_view, room, finish.place, seat.chips)
    elif seat.in_play and (seat.placed or seat.player):
        bet = seat.bet if seat.placed or not seat.player else seat.player.staked
        # A Black Jack is counted at once, and may break the bank while the bet is still up.
        gain = sum(hand.gain for hand in seat.player.hands) if seat.player else 0
        scene.show(_bet_view, room, bet, MINT, not seat.placed and seat.chips + gain >= BANK)
    if finish and (finish.is_shown or not seat.grade):
        rank = finish_words.rank(tr, finish) if finish.is_shown else ""
        fate = rank or finish_words.fate(tr, finish, seat.chips)
        scene.text(fate, room.middle, room.top + SUBHEAD_Y, MINT, CENTRE)
    else:
        scene.show(_subhead_view, room, seat.hand, seat.hands, *_remarks(tr, seat))
    if seat.countdown and not seat.away:
        # A fuse along the foot of the header; the figure is on the table's message line.
        length = seat.countdown * (room.width - 4) // int(COUNTDOWN)
        scene.box(room.left + 2, room.top + HEADER - 1, length, 2, SALMON)


def standing_view(scene: Scene, room: Room, standing: Standing) -> None:
    """Draws the score to beat and the matches won, on the rail under the seat."""
    tr = scene.tr
    aims = (tr("TOP SCORE SO FAR"), tr("ON TOP")) if standing.is_on_top else ("", "")
    if score := standing.to_beat:
        aims = (tr("SCORE TO BEAT: {score}", score=score), tr("BEAT {score}", score=score))
    wins = ("", "")
    if (won := standing.wins) is not None:
        wins = (tr("MATCHES WON: {matches}", matches=won), tr("WON {matches}", matches=won))
    pairs = ((aims[0], wins[0]), (aims[0], wins[1]), (aims[1], wins[1]))
    lines = [gap.join(filter(None, pair)) for pair in pairs for gap in ("   ", " ")]
    text = wording.fitting(room.width - 10, *lines, aims[1])
    scene.text(text, room.middle, footer_top(scene.height) + 1, CREAM, CENTRE)


def _free_width(room: Room, chips: int) -> int:
    """Returns the width that is left on the right of the chips."""
    return room.width - _CHIPS_X - font.width(f"{chips:03}", 2) - 5


def _bet_view(scene: Scene, room: Room, bet: int, colour: Colour, is_rich: bool) -> None:
    """Draws the bet as large as will fit, with its label before it or else above."""
    right, y = room.left + room.width - 2, room.top + 3
    free, label = _free_width(room, BANK if is_rich else 0), scene.tr.term("label", "BET")
    if font.width(f"{label} 00", 2) + 6 <= free and bet < 100:
        scene.text(f"{label} {bet}", right, y, colour, RIGHT, 2)
        return
    for scale in (2, 1):
        if (digits := font.width(f"{bet:02}", scale)) + font.width(label) + 2 <= free:
            scene.text(str(bet), right, y + font.HEIGHT * (2 - scale), colour, RIGHT, scale)
            left = right - min(digits, font.width(str(bet), scale)) - 2
            scene.text(label, left, y + font.HEIGHT, colour, RIGHT)
            return
    scene.text(wording.fitting(free, label, ""), right, y - 1, colour, RIGHT)
    scene.text(str(bet), right, y + font.HEIGHT, colour, RIGHT)


def _place_view(scene: Scene, room: Room, place: int, chips: int) -> None:
    text = wording.ordinal(scene.tr, place)
    scale = 2 if font.width(text, 2) <= _free_width(room, chips) else 1
    scene.text(text, room.left + room.width - 2, room.top + 3, GOLD, RIGHT, scale)


def _subhead_view(
    scene: Scene, room: Room, hand: int, hands: int, remarks: tuple[str, ...], colour: Colour
) -> None:
    """Draws the line under the chips: how far the run has got, and what the coach says."""
    left, width, y = room.left + 2, room.width - 4, room.top + SUBHEAD_Y
    count = f"{min(hand, hands)}/{hands}" if hands else ""
    remark = wording.fitting(width - font.width(f"{count} ") - 1, *remarks)
    if font.width(f"{count} {remark}") > width:
        count = ""  # the remark is there for only a moment
    scene.text(remark, left + width, y, colour, RIGHT)
    if hands:
        is_last, tr = hand >= hands, scene.tr
        labels = (
            tr("HAND {hand} OF {hands}", hand=hand, hands=hands),
            tr("HAND {hand}/{hands}", hand=hand, hands=hands),
        )
        if is_last:
            labels = (tr("LAST HAND: {hands}/{hands}", hands=hands), tr("LAST HAND"))
        label = wording.fitting(width - font.width(f" {remark}"), *labels, count)
        scene.text(label, left, y, GOLD if is_last else MINT)


def _remarks(tr: Language, seat: SeatSnapshot) -> tuple[tuple[str, ...], Colour]:
    """Returns the seat's remark, in wordings from longest to shortest, and its colour."""
    if seat.hint:
        best = wording.choice(tr, seat.rules, seat.hint)
        return (tr("COACH: {choice}", choice=best), f"*{best}", best), SKY
    if seat.grade and seat.grade.was_played:
        return (tr("WELL PLAYED"), tr("GOOD PLAY")), SKY
    if seat.grade and seat.grade.best is Option.NO:
        return (tr("BEST NOT TO INSURE"), tr("DON'T INSURE"), tr("BAD BET")), SALMON
    if seat.grade:
        best = wording.choice(tr, seat.rules, seat.grade.best)
        said = (tr("BEST WAS {choice}", choice=best), tr("BEST: {choice}", choice=best))
        return (*said, f"*{best}", best), SALMON
    if seat.player and (chips := seat.player.insurance):
        return (tr("INSURED FOR {chips}", chips=chips), tr("INSURED")), WHITE
    return ("",), WHITE
