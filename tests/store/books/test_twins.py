"""When two cards from one past are one cabinet, and when they are two."""

import copy

import pytest

from cabinet.store.books import archive
from tests.store.books.cards import Card, Drive, figures


@pytest.fixture
def drive():
    return Drive()


def test_a_card_that_exports_again_and_again_counts_once(drive):
    card, other = Card(), Card().take(1).export(drive)
    for _ in range(3):
        card.take(2).export(drive).start()
    assert drive.takings() == [6, 1] and len(drive.books.seen) == 2
    identities = [each.account.identity for each in (card, other)]
    assert [each.identity for each in drive.accounts()] == identities


def test_a_cabinet_that_never_exported_is_not_reported(drive):
    drive.books = Card().take(1).books
    assert drive.takings() == []


def test_a_card_written_back_from_its_image_is_one_cabinet(drive):
    card = Card().take(1)
    image = card.copy()
    card.take(10).collect().take(2).export(drive)
    for total in (21, 29, 37):
        image.take(8).export(drive).start()
        assert [figures(each) for each in drive.accounts()] == [(total, [11], total - 11)]
    assert [each.serial for each in drive.accounts()[0].seen] == [4, 1]


def test_cards_that_died_one_after_another_keep_their_order(drive):
    image = Card().take(1)
    for count in (10, 20, 30, 40):
        image.copy().take(count).collect().take(2).export(drive)
    assert [figures(each) for each in drive.accounts()] == [(109, [11, 22, 32, 42], 2)]


@pytest.mark.parametrize("computer", ["first", "second"])
def test_copies_that_take_money_and_export_in_turn_are_two_cabinets(drive, computer):
    one = Card().take(100)
    other = one.copy(computer)
    one.take(40).export(drive)
    other.take(4).export(drive)
    one.start().take(1).export(drive)
    assert drive.takings() == [145]
    other.start().take(1).export(drive)
    assert drive.takings() == [141, 5]
    first, second = (each.identity for each in drive.accounts())
    assert first == one.account.identity != second and len(second) == 16
    other.start().take(2).collect().export(drive)
    assert [figures(each) for each in drive.accounts()] == [(141, [], 141), (7, [7], 0)]
    assert drive.accounts()[1].identity == second


@pytest.mark.parametrize(
    "computer, seconds, takings", [("first", 1, [15]), ("second", 0, [15]), ("second", 1, [11, 4])]
)
def test_copies_that_take_nothing_part_only_by_running_in_two_computers(
    drive, computer, seconds, takings
):
    one = Card().take(10).enter(seconds_on=50)
    other = one.copy(computer).take(4).enter(seconds_on=50)
    for card in (one.take(1), other) * 3:
        card.enter(seconds_on=seconds).export(drive)
    assert drive.takings() == takings


def test_one_copy_that_goes_on_taking_money_is_no_proof_of_two(drive):
    one = Card().take(10)
    idle = one.copy().take(4)
    one.take(1).start()
    for _ in range(3):
        one.take(1).export(drive).start()
        idle.export(drive)
    assert drive.takings() == [18]


@pytest.mark.parametrize(
    "computer, days, takings", [("second", 2, [16]), ("second", 3, [13, 6]), ("first", 3, [19])]
)
def test_three_days_in_two_computers_at_once_are_two_cabinets(drive, computer, days, takings):
    one = Card().take(10)
    other = one.copy(computer)
    one.start()
    for day in range(1, days + 1):
        one.take(1, f"2031-05-0{day}")
        other.take(2, f"2031-05-0{day}")
    for card in (one, other):
        card.enter(seconds_on=1).export(drive)
    assert drive.takings() == takings


def test_a_card_moved_to_another_computer_is_one_cabinet_though_a_day_is_shared(drive):
    old = Card().take(10)
    new = old.copy("second")
    old.start()
    for card, days in ((old, "1234"), (new, "4567")):
        for day in days:
            card.take(1, f"2031-05-0{day}")
        card.export(drive)
    assert drive.takings() == [18]


def test_a_card_is_where_it_got_furthest_though_an_older_image_exported_later(drive):
    card = Card().take(1)
    image = copy.deepcopy(card)  # read as it is, and never started
    card.take(2).start().take(4).export(drive)
    image.export(drive)
    assert [each.position.units for each in drive.accounts()[0].seen] == [4]


def test_a_replaced_card_that_hands_in_its_last_coins_is_no_second_cabinet(drive):
    old = Card().take(10).export(drive)
    new = Card().restore(old.backup(drive), drive)
    for card, count in ((old, 1), (new, 4), (old, 2), (new, 4)):
        card.start().take(count).export(drive)
    assert drive.takings() == [21]
    old.take(1).export(drive)
    assert drive.takings() == [14, 8]


def parted(drive, *cards):
    for card in cards * 3:
        card.take(1).export(drive).start()


def test_three_copies_are_three_cabinets_and_their_past_counts_once(drive):
    one = Card().take(100)
    two, three = one.copy("second").take(20), one.copy("third").take(10)
    parted(drive, one, two, three)
    assert drive.takings() == [103, 23, 13]
    assert len({each.identity for each in drive.accounts()}) == 3


@pytest.mark.parametrize("which, takings", [(0, [108, 23]), (1, [103, 28])])
def test_a_twins_dead_card_stays_with_that_twin(drive, which, takings):
    one = Card().take(100)
    cards = one, one.copy("second").take(20)
    parted(drive, *cards)
    image = cards[which].copy()
    cards[which].take(4).export(drive)
    image.take(1).export(drive)
    assert drive.takings() == takings


def test_a_card_that_died_before_the_copies_were_made_counts_once(drive):
    image = Card().take(100)
    image.copy().take(50).export(drive)
    one = image.copy().take(1)
    other = one.copy("second").take(20)
    parted(drive, one.start(), other)
    for card in (one, other, one):
        card.export(drive)
        assert drive.takings() == [154, 23]


def test_a_twins_dead_card_that_exports_last_does_not_join_the_twins_again(drive):
    one = Card().take(100)
    other = one.copy("second").take(20)
    dead = other.copy().take(5)
    parted(drive, one.start(), other.start())
    dead.export(drive)
    assert drive.takings() == [103, 28]


def test_a_twins_replaced_cards_both_stay_with_it(drive):
    one = Card().take(100)
    other = one.copy("second").take(20)
    parted(drive, one.start(), other)
    for count in (1, 2, 4):
        other.copy().take(count).export(drive)
    assert drive.takings() == [103, 30]
    serials = [each.serial for each in drive.accounts()[1].seen]
    assert serials == [9, 8, 7]


def test_a_twin_is_restored_without_the_others_money(drive):
    one = Card().take(100)
    other = one.copy("second").take(20)
    parted(drive, one.start(), other)
    new = Card("second").restore(other.backup(drive), drive)
    assert new.figures() == (123, [], 123)  # on the card, the shared past is its own too
    assert new.coins.credits == 123 and not archive.twin_shifts(new.contents)
    new.take(1).export(drive)
    assert drive.takings() == [103, 24]


def test_a_card_that_is_given_its_twins_backup_keeps_their_books_apart(drive):
    one = Card().take(100)
    other = one.copy("second").take(20)
    parted(drive, one.start(), other)
    one.restore(other.backup(drive), drive)
    assert archive.twin_shifts(one.contents) and one.figures()[0] == 123
    assert Card().restore(one.backup()).figures()[0] == 123
    assert one.restore(one.backup()).figures()[0] == 123


@pytest.mark.parametrize("is_new", [False, True])
def test_a_twin_takes_none_of_the_others_money_from_the_shift_that_was_copied(drive, is_new):
    one = Card().take(100)
    other = one.copy("second").take(1)
    parted(drive, one.take(30), other)
    backup = other.backup(drive)
    card = (Card("second") if is_new else other).restore(backup, drive)
    assert (card.figures(), card.coins.credits) == ((104, [], 104), 104)
    card.take(1).export(drive)
    assert drive.takings() == [133, 5]
