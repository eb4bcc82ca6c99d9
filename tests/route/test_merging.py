"""What a card holds after a restore, worked out on books in memory."""

import pytest

from cabinet.coins.books import unspent
from cabinet.coins.saved_coins import SavedCoins
from cabinet.frame.bookkeeping import Stamp, Topic
from cabinet.frame.events import GAME
from cabinet.frame.log_lines import LogLine
from cabinet.store import audit_log
from cabinet.store.books import archive
from cabinet.store.disk import layout
from cabinet.store.migrations import FORMAT
from tests.games import text_of
from tests.store.books.cards import Card, Drive, figures, noon, units

LEFT_OUT = "Its credits and paid games are left out, since the cabinet went on after it"


@pytest.fixture
def drive():
    return Drive()


def in_hand(card):
    """Returns the credits and the paid games, which must agree with the books and the game."""
    assert unspent(card.lifetime) == card.coins.credits
    assert card.contents.get(GAME) == card.coins.paid_games
    return card.coins.credits, card.coins.paid_games


def test_a_new_card_gets_the_backups_books_and_credits_once():
    old = Card().take(3).collect().take(2).play(1)
    card = Card().enter(seconds_on=60, faults=1)
    for _ in range(2):
        card.restore(old.backup())
        assert (card.figures(), in_hand(card), card.said) == ((5, [3], 2), (4, 1), "")
        assert {each.cabinet for each in card.books.shifts.values()} == {old.account.identity}
    assert archive.last_collection(card.contents) == 1


def test_a_card_that_was_never_started_can_be_restored():
    (card := Card()).contents = layout.blank(FORMAT)
    card.restore(Card().take(3).backup())
    assert (card.figures(), in_hand(card)) == ((3, [], 3), (3, 0))


def test_an_old_backup_takes_no_money_back_and_brings_no_spent_credit_back():
    card = Card().take(3)
    backup = card.backup()
    card.play(3).start().take(1).collect().restore(backup)
    assert (card.figures(), in_hand(card), card.said) == ((4, [4], 0), (1, 3), "")


def test_credits_spent_since_a_restore_do_not_come_back_with_the_next():
    backup = Card().take(3).backup()
    assert in_hand(Card().restore(backup).start().play(2).restore(backup)) == (1, 2)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("credits, games", [(3, 0), (0, 3), (0, 0)])
def test_credits_are_left_out_if_the_drive_shows_that_the_cabinet_went_on(
    drive, restarts, credits, games
):
    old = Card().take(credits + games).play(games).enter(rounds=1)
    backup = old.backup(drive)
    (old.start() if restarts else old).enter(rounds=1).export(drive)
    card = Card().restore(backup, drive)
    assert (in_hand(card), card.said) == ((0, 0), LEFT_OUT if credits or games else "")
    assert card.lifetime.get("credits_written_off", 0) == credits


@pytest.mark.parametrize("restarts", [False, True])
def test_merely_being_switched_on_since_the_backup_costs_no_credit(drive, restarts):
    old = Card().take(3)
    backup = old.backup(drive)
    (old.start() if restarts else old).enter(seconds_on=60, faults=1).export(drive)
    assert in_hand(Card().restore(backup, drive)) == (3, 0)


def test_a_second_new_card_gets_no_credits_that_the_first_was_given(drive):
    backup = Card().take(3).backup(drive)
    Card().restore(backup, drive).start().export(drive)
    assert in_hand(Card().restore(backup, drive)) == (0, 0)


def test_a_card_that_died_before_the_backup_is_not_later_than_it(drive):
    dead = Card().take(1)
    image = dead.copy()
    dead.start().take(10).export(drive)
    card = Card().restore(image.take(2).backup(drive), drive)
    assert (card.figures(), in_hand(card)) == ((13, [], 13), (3, 0))


def test_a_card_that_was_exported_before_the_backup_still_knows_what_it_has_played(drive):
    card = Card().take(3)
    image = card.copy()
    card.start().play(2).export(drive)
    assert in_hand(card.restore(image.enter(seconds_on=1).backup(drive), drive)) == (1, 2)


def test_a_card_that_is_behind_its_backup_does_not_have_the_same_credits_twice():
    card = Card().take(4).play(1).hold(spare_units=1, streak_units=1)
    image = card.copy()
    image.restore(card.take(2).hold(spare_units=2).backup())
    assert (image.figures(), in_hand(image), image.coins.spare_units) == ((6, [], 6), (5, 1), 2)


def test_a_card_that_is_behind_its_backup_gets_the_games_bought_since():
    card = Card().take(1)
    image = card.copy()
    assert in_hand(image.restore(card.take(2).play(2).backup())) == (1, 2)


def test_two_cabinets_credits_are_added_and_a_game_with_no_seat_is_given_back():
    card = Card().take(3).play(2).hold(spare_units=1, streak_units=7, streak_credits=3)
    card.restore(Card().take(6).play(2).hold(spare_units=2).backup())
    assert (in_hand(card), card.lifetime["credits_carried_in"]) == ((6, 3), 2)
    assert card.coins == SavedCoins(6, 3, 3, 0, paid_games=3)


def test_the_acceptors_counter_the_meters_debt_and_the_bonus_stay_the_cards():
    own = {"acceptor_counter": 7, "meter_units": 2, "streak_units": 1, "streak_credits": 1}
    backup = Card().take(3).hold(acceptor_counter=200, meter_units=9).backup()
    assert Card().take(1).hold(**own).restore(backup).coins == SavedCoins(4, **own)
    assert Card().restore(backup).coins == SavedCoins(3)


def test_a_spare_cards_takings_stay_its_own_and_are_due_at_the_next_count(drive):
    backup = Card().take(10).backup()
    card = Card().take(1).collect().take(2, "2031-05-01").take(4).restore(backup).start()
    assert card.figures() == (10, [], 16)
    card.take(20).collect().export(drive)
    cabinet, spare = drive.accounts()
    assert (figures(cabinet), figures(spare)) == ((30, [36], 0), (7, [1], 0))
    assert units(cabinet.collections[0].brought) == units(spare.handed_on) == 6
    assert [each.seen[0].is_retired for each in (cabinet, spare)] == [False, True]


def test_a_spare_cards_takings_outlast_that_card_in_the_next_backup(drive):
    backup = Card().take(2).restore(Card().take(10).backup()).backup()
    Card().take(1).restore(backup).collect().export(drive)
    assert [figures(each) for each in drive.accounts()] == [(10, [13], 0), (2, [], 0), (1, [], 0)]


def test_money_that_a_copy_took_along_but_the_original_collected_is_due_once(drive):
    original, other = Card().take(5).start(), Card().take(10)
    copy = original.copy("second").restore(other.backup())
    copy.collect().export(drive)
    original.collect().take(2).collect().export(drive)
    Card().take(1).restore(Card().take(3).backup()).export(drive)
    *both, third, _ = map(figures, drive.accounts())
    assert (both, third) == ([(10, [10], 0), (7, [5, 2], 0)], (3, [], 4))
    assert drive.accounts()[0].identity == other.account.identity


def test_a_card_that_goes_to_another_cabinet_and_back_has_its_box_once(drive):
    card = Card().take(5)
    own = card.backup()
    card.restore(Card().take(10).backup()).take(2).restore(own).take(1)
    assert card.figures() == (6, [], 18)
    card.collect().export(drive)
    other, cabinet = drive.accounts()
    assert (figures(other), figures(cabinet)) == ((12, [], 0), (6, [18], 0))
    assert (units(other.handed_on), cabinet.handed_on) == (12, {})


def test_a_collection_after_the_backup_is_known_from_the_drive(drive):
    old = Card().take(10)
    backup = old.backup(drive)
    old.start().collect().take(1).export(drive)
    card = Card().restore(backup, drive).take(2).collect()
    assert card.figures() == (13, [10, 3], 0)
    assert [each.number for each in card.account.collections] == [1, 2]


def test_a_dead_card_known_only_from_its_backup_comes_before_its_replacement():
    old = Card().take(1)
    card = old.copy().take(2).collect()
    card.restore(old.start().take(4).collect().take(8).backup())
    assert card.figures() == (15, [5, 10], 0)


def test_the_record_and_the_rounds_are_joined_and_a_corrected_date_doubles_none():
    def note(card, day, text):
        audit_log.add(card.contents, noon(day), Topic.COIN, LogLine.read(text))
        layout.add_round(card.contents, {"id": text, "time": noon(day).time})

    old, card = Card().take(1), Card()
    old.contents.put(layout.PERIOD_SINCE, "2030-01-01")
    for each in ((old, "2032-05-01", "both"), (old, "2031-05-02", "backup")):
        note(*each)
    for each in ((card, "2031-05-01", "both"), (card, "2031-05-03", "card")):
        note(*each)
    contents = card.restore(old.backup()).contents
    joined = [("2031-05-01", "both"), ("2031-05-02", "backup"), ("2031-05-03", "card")]
    assert [(each.stamp.day, text_of(each)) for each in audit_log.read(contents)] == joined
    assert {each.topic for each in audit_log.read(contents)} == {Topic.COIN}
    assert [(each["time"][:10], each["id"]) for each in layout.rounds(contents)] == joined
    assert contents.get(layout.PERIOD_SINCE) == "2030-01-01"


def test_entries_and_rounds_that_differ_only_in_their_time_of_day_are_both_kept():
    old, card = Card().take(1), Card()
    for each, time in ((old, "2031-05-01T12:00:00"), (card, "2031-05-01T13:00:00")):
        audit_log.add(each.contents, Stamp(time, True), Topic.COIN, LogLine.read("1 unit in"))
        layout.add_round(each.contents, {"id": "1", "time": time})
    contents = card.restore(old.backup()).contents
    assert len(audit_log.read(contents)) == len(layout.rounds(contents)) == 2


def test_what_a_copy_took_in_another_box_is_due_there_and_not_at_the_original(drive):
    original, other = Card().take(5).collect().start(), Card("third").take(10)
    copy = original.copy("second").take(3).restore(other.backup())
    copy.collect().export(drive)
    original.start().take(2).collect().export(drive)
    assert sorted(map(figures, drive.accounts())) == [(10, [5, 2], 0), (10, [13], 0)]


def test_what_a_failed_card_left_in_its_box_is_due_there_though_it_is_used_elsewhere(drive):
    failed = Card().take(5)
    new = Card().restore(failed.backup())
    failed.start().take(3).computer = "second"
    failed.restore(Card("second").take(10).backup()).collect().export(drive)
    new.take(1).collect().export(drive)
    assert list(map(figures, drive.accounts())) == [(10, [10], 0), (9, [9], 0)]
