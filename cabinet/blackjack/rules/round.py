"""One round, a step at a time. The deck, the stakes and the actions decide all of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from cabinet.blackjack.rules.cards import Card, is_black_jack, spell
from cabinet.blackjack.rules.hand import (
    Action,
    Hand,
    Outcome,
    choices,
    dealer_hits,
    outcome_at_once,
    showdown,
)
from cabinet.blackjack.rules.rulesets import Rules


class OutOfCardsError(Exception):
    """The deck has run out, as only that of a recorded round can."""


class Step(Enum):
    """What has just happened in a round."""

    CARD = auto()
    INSURANCE = auto()
    ASK = auto()
    STAYED = auto()
    SURRENDERED = auto()
    BLACK_JACK = auto()
    BUST = auto()
    WON_AT_ONCE = auto()
    HOLE_CARD = auto()
    DEALER_BLACK_JACK = auto()
    SETTLED = auto()


_DECIDED = {Outcome.BJ: Step.BLACK_JACK, Outcome.BUST: Step.BUST, Outcome.WIN: Step.WON_AT_ONCE}


@dataclass(eq=False)
class Player:
    seat: int
    chips: int  # before the round
    bet: int
    hands: list[Hand] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    insurance: int = 0  # chips
    insurance_winnings: int = 0  # once the dealer has checked

    @property
    def insurance_price(self) -> int:
        return self.bet // 2

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + self.insurance

    @property
    def chips_after(self) -> int:
        return self.chips + sum(hand.winnings for hand in self.hands) + self.insurance_winnings

    def result(self) -> dict[str, Any]:
        hands = [{"cards": spell(hand.cards), "outcome": str(hand.outcome)} for hand in self.hands]
        return {"seat": self.seat, "hands": hands, "chips": self.chips_after}


class Round:
    def __init__(self, rules: Rules, deck: Sequence[Card], players: Sequence[Player]) -> None:
        self.rules = rules
        self.deck = deck
        self.players = sorted(players, key=lambda player: -player.seat)
        self._by_seat = {player.seat: player for player in players}
        for player in self.players:
            player.hands = [Hand(player.bet)]
        self.dealer: list[Card] = []
        self.hole_up = False
        self.drawn = 0
        self.dealt_to: list[Card] = []  # the cards that the newest one joined
        self.turn: tuple[Player, Hand] | None = None
        self.choices: tuple[Action, ...] = ()  # not empty while a player is being asked
        self.offered_insurance: list[int] = []  # the seats that have yet to answer
        self.declined_insurance: list[int] = []
        self.step: Step | None = None
        self.changes = 0  # goes up whenever anything else here may have changed
        self._script = self._play()

    @property
    def is_asking(self) -> bool:
        return bool(self.choices or self.offered_insurance)

    def advance(self) -> Step:
        if not self.is_asking:
            self.step = next(self._script, Step.SETTLED)
            self.changes += 1
        return self.step or Step.ASK

    def act(self, action: Action) -> None:
        """Takes the choice of the player whose turn it is. Nothing is dealt until `advance`."""
        if self.turn is None or action not in self.choices:
            raise ValueError(f"{action} is not allowed now")
        self.turn[0].actions.append(action)
        self.choices = ()
        self.changes += 1

    def insure(self, seat: int, *, takes_it: bool) -> None:
        self.offered_insurance.remove(seat)
        self.changes += 1
        player = self._by_seat[seat]
        if takes_it:
            player.actions.append(Action.INSURE)
            player.insurance = player.insurance_price
        else:
            self.declined_insurance.append(seat)

    def player(self, seat: int) -> Player | None:
        return self._by_seat.get(seat)

    def record(self) -> dict[str, Any]:
        """Returns the round so far in its recorded form, with a result once it is settled."""
        players = self.players[::-1]
        record: dict[str, Any] = {"rules": self.rules.name}
        if options := self.rules.options():
            record["options"] = options
        record["cards"] = spell(self.deck[: self.drawn])
        record["seats"] = [
            {"seat": p.seat, "chips": p.chips, "bet": p.bet, "actions": list(map(str, p.actions))}
            for p in players
        ]
        if self.step is Step.SETTLED:
            seats = [player.result() for player in players]
            record["result"] = {"dealer": spell(self.dealer), "seats": seats}
        return record

    def _play(self) -> Iterator[Step]:
        for _ in range(2):
            for player in self.players:
                yield self._deal(player.hands[0].cards)
            yield self._deal(self.dealer)
        if self.rules.insurance and self.dealer[0].value == 1:
            yield from self._offer_insurance()
        if not is_black_jack(self.dealer):
            self._settle_insurance(-1)
            for player in self.players:
                yield from self._decide(player.hands[0])
            for player in self.players:
                yield from self._play_hands(player)
        self.turn = None
        self.hole_up = True
        yield Step.HOLE_CARD
        live = [hand for player in self.players for hand in player.hands if not hand.outcome]
        if is_black_jack(self.dealer):
            self._settle_insurance(2)
            yield Step.DEALER_BLACK_JACK
        while live and dealer_hits(self.rules, self.dealer):
            yield self._deal(self.dealer)
        for hand in live:
            hand.outcome = showdown(self.rules, hand, self.dealer)

    def _offer_insurance(self) -> Iterator[Step]:
        self.offered_insurance = [
            player.seat
            for player in self.players
            if 0 < player.insurance_price <= player.chips - player.bet
        ]
        if self.offered_insurance:
            yield Step.INSURANCE

    def _settle_insurance(self, odds: int) -> None:
        for player in self.players:
            player.insurance_winnings = odds * player.insurance

    def _play_hands(self, player: Player) -> Iterator[Step]:
        hand = player.hands[0]
        yield from self._play_hand(player, hand)
        if Action.SPLIT in player.actions:
            player.hands = [Hand(player.bet, [card], from_split=True) for card in hand.cards]
            for hand in player.hands:
                self.turn = (player, hand)
                yield self._deal(hand.cards)
                yield from self._play_hand(player, hand)

    def _play_hand(self, player: Player, hand: Hand) -> Iterator[Step]:
        while not hand.outcome:
            self.choices = choices(self.rules, hand, player.chips - player.staked)
            if not self.choices:
                return
            self.turn = (player, hand)
            yield Step.ASK
            action = player.actions[-1]
            if action is Action.STAY:
                yield Step.STAYED
            elif action is Action.SURRENDER:
                hand.outcome = Outcome.SURRENDER
                yield Step.SURRENDERED
            if action not in (Action.HIT, Action.DBLE):
                return
            hand.doubled = action is Action.DBLE
            yield self._deal(hand.cards)
            yield from self._decide(hand)

    def _decide(self, hand: Hand) -> Iterator[Step]:
        hand.outcome = outcome_at_once(self.rules, hand)
        if hand.outcome:
            yield _DECIDED[hand.outcome]

    def _deal(self, cards: list[Card]) -> Step:
        if self.drawn == len(self.deck):
            raise OutOfCardsError
        cards.append(self.deck[self.drawn])
        self.drawn += 1
        self.dealt_to = cards
        return Step.CARD
