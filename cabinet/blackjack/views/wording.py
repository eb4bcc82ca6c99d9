"""Words for players, worked out from the rules and settings in force."""

from collections.abc import Mapping, Sequence

from cabinet.blackjack.rules.hand import Action, Outcome
from cabinet.blackjack.rules.rulesets import BANK, STACK, Rules
from cabinet.blackjack.table.questions import Option, QuestionKind
from cabinet.blackjack.table.scores.best_runs import Contest
from cabinet.blackjack.table.scores.targets import Reach
from cabinet.blackjack.table.seat import Choice, Seat
from cabinet.coins.price import Offer, Price
from cabinet.coins.wording import price_phrases, spare_phrase
from cabinet.frame.controls import DIRECTIONS, Control, Move, stick
from cabinet.graphics import font

ARROWS = {Move.UP: "↑", Move.DOWN: "↓", Move.LEFT: "←", Move.RIGHT: "→"}
CARD_VALUES = "PICTURE CARDS COUNT 10. AN ACE IS 1 OR 11."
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


def within(letters: int, *texts: str) -> str:
    """Returns the first text of at most this many letters, or else the last."""
    return next((text for text in texts if len(text) <= letters), texts[-1])


def contest_name(contest: Contest) -> str:
    name, *options = contest.rules.split() or [""]
    kind = f"{contest.hands} HANDS, {name} RULES" if contest.hands else "OPEN-ENDED RUNS"
    return kind + (" + OPTIONS" if options else "") + (", HINTS" if contest.hinted else "")


def word(rules: Rules, thing: Choice | Outcome) -> str:
    words = {Action.STAY: rules.stay_word, Action.DBLE: "DOUBLE", Outcome.TIE: rules.tie_word}
    return words.get(thing, thing.value)


def hold_for(options: Sequence[Option], *, by_paddle: bool) -> str:
    """Returns the hold at a bet, and what it opens."""
    return f"HOLD {'FIRE' if by_paddle else '←'}: {', '.join(options)}"


def question(topic: QuestionKind, bet: int) -> tuple[str, str]:
    """Returns a question's title, and what hangs on it."""
    return {
        QuestionKind.STAND_UP: ("STAND UP?", "ENDS YOUR RUN"),
        QuestionKind.SURRENDER: ("SURRENDER?", f"GET {bet // 2} BACK"),
        QuestionKind.INSURANCE: (f"INSURE FOR {bet // 2}?", "PAYS 2 TO 1"),
        QuestionKind.REMATCH: ("ANOTHER GO?", ""),
    }.get(topic, ("", ""))


def reach_lines(reach: Reach) -> tuple[str, str]:
    """Returns the bet that could beat a score, in two lines."""
    how = f"DOUBLE {reach.bet}" if reach.is_doubled else f"BET {reach.bet}"
    times = f" X{reach.wins}" if reach.wins > 1 else ""
    return how + times, f"TO BEAT {reach.score}"


def aim(hands: int) -> str:
    if hands:
        return f"YOUR CHIPS AFTER {hands} HANDS ARE YOUR SCORE."
    return f"TURN {STACK} CHIPS INTO {BANK} TO BREAK THE BANK."


def players_line(players: int, *, by_paddle: bool) -> str:
    return f"{'TURN FOR' if by_paddle else '↑↓'} PLAYERS: {players}"


def party_line(seats: Sequence[int], starts_in: int | None) -> str:
    line = f"SEATS {'+'.join(map(str, seats))} ARE IN"
    return f"{line}. STARTING IN {starts_in}" if starts_in else line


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


def price_lines(price: Price, hands: int, now: float, room: int) -> tuple[str, ...]:
    """Returns the price in at most `room` letters, and what it buys."""
    goods = f"{hands} HANDS" if hands else f"{STACK} CHIPS"
    if price.free_play:
        return (f"FREE PLAY: {goods} EACH",)
    first, *others = price_phrases(price)
    comma, lead = (", ", "A GAME IS") if price.currency else ("   ", "A CREDIT BUYS")
    # Bonuses that do not all fit take turns in the second place.
    turn = [others[int(now / 2) % len(others)]] if others else []
    alone = [first, *others][int(now / 2) % (len(others) + 1)]
    lines = (comma.join([first, *others]), comma.join([first, *turn]), alone)
    return within(room, *lines), f"{lead} {goods}. FOR AMUSEMENT ONLY"


def needs_coin(offer: Offer) -> str:
    """Returns what to say in place of PRESS FIRE when there is no credit, or else nothing."""
    if offer.price.free_play or offer.credits:
        return ""
    return "NO COINS NOW" if offer.refuses_coins else "INSERT COIN"


def pause(*, was_pressed: bool) -> str:
    """Returns what stands in for a prompt while fire is taken to be a habit."""
    return "LET GO OF FIRE" if was_pressed else "ONE MOMENT"


def demo_corner(offer: Offer, now: float) -> str:
    """Returns what stands for the credits while the demo plays."""
    return (needs_coin(offer) or "PRESS FIRE") if int(now) % 4 < 2 else credit_line(offer)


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
