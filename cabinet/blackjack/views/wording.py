"""Words for players, worked out from the rules and settings in force."""

from collections.abc import Mapping, Sequence

from cabinet.blackjack.rules.hand import Outcome
from cabinet.blackjack.rules.rulesets import STACK, Rules
from cabinet.blackjack.table.best_runs import Contest
from cabinet.blackjack.table.seat import Choice, Seat
from cabinet.coins.price import Offer, Price
from cabinet.coins.wording import price_phrases, spare_phrase
from cabinet.frame.controls import DIRECTIONS, Control, Move, stick
from cabinet.graphics import font
from cabinet.graphics.scene import MIN_WIDTH

ARROWS = {Move.UP: "↑", Move.DOWN: "↓", Move.LEFT: "←", Move.RIGHT: "→"}
_SHORT_KEYS = {str(move): arrow for move, arrow in ARROWS.items()}

Keys = tuple[str, ...]  # the key to show for each control, in their order


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 'S'}"


def ordinal(number: int) -> str:
    """Returns 1ST, 2ND and so on, for a number under 10."""
    return f"{number}{({1: 'ST', 2: 'ND', 3: 'RD'}).get(number, 'TH')}"


def fitting(width: int, *texts: str, scale: int = 1) -> str:
    """Returns the first text that fits the width, or else the last."""
    return next((text for text in texts if font.width(text, scale) <= width), texts[-1])


def contest_name(contest: Contest) -> str:
    name, *options = contest.rules.split() or [""]
    kind = f"{contest.hands} HANDS, {name} RULES" if contest.hands else "OPEN-ENDED RUNS"
    return kind + (" + OPTIONS" if options else "") + (", HINTS" if contest.hinted else "")


def word(rules: Rules, thing: Choice | Outcome) -> str:
    return {"STAY": rules.stay_word, "TIE": rules.tie_word}.get(thing, thing.value)


def dealer_rule(rules: Rules) -> str:
    return "DEALER HITS SOFT 17" if rules.dealer_hits_soft_17 else "DEALER STAYS ON 17"


def tie_rule(rules: Rules) -> str:
    return "DEALER WINS TIES" if rules.dealer_wins_ties else "TIES COST NOTHING"


def rule_lines(rules: Rules, *, by_paddle: bool = False) -> list[str]:
    doubles = " OR ".join(map(str, rules.double_totals or ())) or "ANY TWO CARDS"
    if rules.splits:
        last = f"SPLIT EQUAL CARDS ONCE. {plural(rules.decks, 'DECK')}"
    elif rules.max_hits_wins:
        last = f"{rules.max_hits} HITS WITHOUT A BUST WINS"
    else:
        last = f"AT MOST {rules.max_hits} HITS"
    extras = ["INSURANCE PAYS 2 TO 1"] if rules.insurance else []
    if rules.surrender:
        extras.append("YOU MAY SURRENDER" if by_paddle else "HOLD ← TO SURRENDER")
    lines = [f"{dealer_rule(rules)}. {tie_rule(rules)}", f"DOUBLE ON {doubles}", last]
    return [*lines, ". ".join(extras)] if extras else lines


def credit_line(offer: Offer) -> str:
    if offer.price.free_play:
        return "FREE PLAY"
    return f"CREDITS {offer.credits} {spare_phrase(offer)}".rstrip()


def price_lines(price: Price, hands: int, now: float) -> tuple[str, ...]:
    goods = f"{hands} HANDS" if hands else f"{STACK} CHIPS"
    if price.free_play:
        return (f"FREE PLAY: {goods} EACH",)
    first, *others = price_phrases(price)
    comma, lead = (", ", "A GAME IS") if price.currency else ("   ", "A CREDIT BUYS")
    # Bonuses that do not all fit take turns in the second place.
    turn = [others[int(now / 2) % len(others)]] if others else []
    lines = (comma.join([first, *others]), comma.join([first, *turn]), (turn or [first])[0])
    return fitting(MIN_WIDTH - 8, *lines), f"{lead} {goods}. FOR AMUSEMENT ONLY"


def needs_coin(offer: Offer) -> str:
    """Returns what to say in place of PRESS FIRE when there is no credit, or else nothing."""
    if offer.price.free_play or offer.credits:
        return ""
    return "NO COINS NOW" if offer.refuses_coins else "INSERT COIN"


def pause(*, was_pressed: bool) -> str:
    """Returns what stands in for a prompt while fire is taken to be a habit."""
    return "LET GO OF FIRE" if was_pressed else "ONE MOMENT"


def waiting_line(seats: Sequence[Seat]) -> str:
    if len(seats) == 1:
        return f"{seats[0].chips}-CHIP STACK AT SEAT {seats[0].number}: FIRE TO CARRY ON"
    numbers = "+".join(str(seat.number) for seat in seats)
    return f"STACKS AT SEATS {numbers}: FIRE TO CARRY ON" if seats else ""


def key_names(keys: Mapping[str, tuple[str, ...]]) -> Keys:
    names = (next(iter(keys[control]), "-") for control in Control)
    return tuple(
        _SHORT_KEYS.get(name, name.replace("left ", "L").replace("right ", "R"))[:6]
        for name in names
    )


def key(keys: Keys, control: Control) -> str:
    return keys[list(Control).index(control)]


def fire_key(keys: Keys, seat: int) -> str:
    return key(keys, stick(seat, Move.FIRE))


def seat_keys(keys: Keys, seat: int) -> str:
    moves = "".join(key(keys, stick(seat, move))[0] for move in DIRECTIONS)
    return f"{moves} {fire_key(keys, seat)}"
