"""One card's books: its shifts, days, collections and pages."""

import pytest

from cabinet.frame.bookkeeping import NO_TIME, Collection
from cabinet.store.books import accounts, archive
from cabinet.store.books.family import Family
from cabinet.store.books.shifts import (
    COLLECTED,
    EARLIER,
    IN_THE_BOX,
    UNDATED,
    BookSegment,
    BookSet,
    Closing,
    Position,
    Shift,
    higher,
    less,
    merged,
)
from cabinet.store.disk import layout
from cabinet.store.migrations import FORMAT
from tests.store.books.cards import Card, Drive, figures, noon, units

MAY_1, MAY_2 = "2031-05-01", "2031-05-02"
IDENTITY = "0" * 16


def days(card):
    return {day: units(counts) for day, counts in card.account.days().items()}


def test_a_store_with_no_shift_has_taken_nothing():
    account = archive.account(layout.blank(FORMAT))
    assert (figures(account), account.identity) == ((0, [], 0), "")


def test_takings_are_summed_by_day_over_starts_and_collections():
    card = Card().take(1, MAY_1).take(2, MAY_1).start().take(4, MAY_1).take(8).collect()
    card.take(16, MAY_2).take(32, "2032-05-02?").collect(noon("2031-05-03"))
    assert days(card) == {MAY_1: 7, UNDATED: 40, MAY_2: 16}
    assert card.figures() == (63, [15, 48], 0)


def test_a_collection_runs_from_the_one_before_and_takes_its_count_later():
    card = Card().take(3, MAY_1).collect(noon(MAY_1)).take(2).collect(noon(MAY_2))
    card.start().take(1).collect()
    place, before = card.account.collections[1].place, card.books
    archive.enter_cash(card.contents, place, 75)
    mistaken = card.books
    archive.enter_cash(card.contents, place, 50)
    first, second, third = card.account.collections
    counts = {"coin_units": 2, "credits_bought": 2}
    made = Collection(2, noon(MAY_1), noon(MAY_2), counts, "USD", 50, 25, {}, place)
    assert second == made._replace(wrong_counts=(75,))
    assert (first.opened, first.counted, third.counted) == (None, None, None)
    assert merged(mistaken, card.books, before) == card.books


def test_collecting_returns_the_period_and_the_next_has_the_next_number():
    card = Card().take(3)
    closing = Closing(0, 7, NO_TIME, "", 0, opened=noon(MAY_1))
    assert units(archive.collect(card.contents, closing)) == 3
    archive.recount(card.collect().contents)
    assert archive.last_collection(card.contents) == 8
    assert card.account.collections[0].opened == noon(MAY_1)
    archive.recount((new := Card()).contents)
    assert archive.last_collection(new.contents) == 0


def test_many_days_in_one_shift_keep_their_order_and_fit_small_pages():
    card = Card()
    for day in range(1, 20):
        card.take(day, f"2031-05-{day:02}").collect(noon(f"2031-05-{day:02}"))
    for _ in range(2):
        assert card.figures() == (190, list(range(1, 20)), 0)
        pages = [card.contents.get(f"archive/{n}") for n in card.contents.names("archive/")]
        assert [len(page["keys"]) for page in pages] == [16, 3]
        archive.write(card.contents, card.books, archive.present(card.contents).name, [])
    assert card.take(5).start().take(1).figures() == (196, list(range(1, 20)), 6)


def test_a_count_of_pages_that_damage_set_back_overwrites_none():
    card = Card()
    for _ in range(34):
        card.take(1).collect()
    card.contents.remove("archive_pages")
    assert card.take(1).collect().figures() == (35, [1] * 35, 0)


def test_each_start_goes_on_from_the_last_under_a_new_name():
    card = Card().take(2, MAY_1).take(3, MAY_2).enter(seconds_on=9)
    first = archive.present(card.contents)
    assert archive.position(card.contents, card.books) == Position(first.name, 5, 9)
    second = archive.present(card.copy("second").contents)
    assert second == Shift(second.name, first.cabinet, 2, first.name, 5, "second", {})
    assert second.name != first.name


@pytest.mark.parametrize(
    "counts, keeps_crashing, shifts",
    [
        ({}, False, 2),
        ({"seconds_on": 1, "faults": 1}, False, 2),
        ({}, True, 1),
        ({"seconds_on": 900, "faults": 1}, True, 1),
        ({"coin_units": 1}, True, 2),
    ],
)
def test_only_an_idle_shift_of_a_crash_loop_is_taken_over(counts, keeps_crashing, shifts):
    card = Card().enter(**counts)
    before = archive.present(card.contents)
    archive.begin_shift(card.contents, "second", keeps_crashing=keeps_crashing)
    after = archive.present(card.contents)
    assert (len(card.books.shifts), card.account.total()) == (shifts, counts)
    assert after.computer == "second" and after.name != before.name


def test_a_shift_that_was_collected_or_began_with_a_restore_is_not_taken_for_idle():
    for card in (Card().take(2).collect(), Card().restore(Card().take(2).backup())):
        before = archive.present(card.contents).name
        archive.begin_shift(card.contents, "first", keeps_crashing=True)
        assert archive.present(card.contents).parent == before


def test_undated_takings_are_cut_into_days_by_the_hours_switched_on():
    card = Card().enter(seconds_on=86399).take(1).enter(seconds_on=1).take(2)
    archive.end_segment(card.contents)
    archive.end_segment(card.contents)
    assert archive.next_segment(card.contents) == (1, 2)
    card.enter(MAY_1, seconds_on=86400).take(4, MAY_1)
    assert [units(each.counts) for each in card.account.takings] == [1, 2, 4]


def test_a_corrected_date_wins_over_the_old_one_in_any_merge():
    card = Card().take(1, MAY_2).start()
    before = card.books
    archive.revise(card.contents, lambda shift, key, old: old._replace(day=MAY_1, revision=1))
    assert days(card) == {MAY_1: 1}
    assert merged(before, card.books) == merged(card.books, before) == card.books


def test_written_books_take_the_place_of_those_that_were_there():
    card, drive = Card(), Drive()
    for _ in range(20):
        card.take(1).collect()
    other = Card().take(3).export(drive)
    archive.write(card.contents, drive.books, archive.present(other.contents).name, [])
    assert card.books == drive.books
    last = card.take(1).start().books.shifts[archive.present(card.contents).name]
    assert (last.parent_units, units(card.account.total())) == (4, 4)


def test_the_rows_of_the_books_are_known_by_name():
    names = Card().take(1).start().contents.rows
    assert set(filter(archive.is_its_row, names)) == {"shift", "archive/1", "archive_pages"}


def taken(day, count, **more):
    return BookSegment(day, {"coin_units": count}, **more)


def line_of(*each_shifts_segments, computer=""):
    """Returns the account of shifts that go on from one another."""
    shifts, parent = {}, ""
    for number, segments in enumerate(each_shifts_segments, 1):
        shifts[str(number)] = Shift(str(number), IDENTITY, number, parent, 0, computer, segments)
        parent = str(number)
    return accounts.of_the_card(BookSet(shifts), Position(parent, 0, 0))


@pytest.mark.parametrize("reached, earlier", [(10, {EARLIER: 7}), (4, {EARLIER: 1}), (2, {})])
def test_a_summary_adds_only_what_no_segment_accounts_for(reached, earlier):
    segments = {EARLIER: taken(EARLIER, reached), IN_THE_BOX: taken(IN_THE_BOX, 2)}
    account = line_of(segments | {MAY_1: taken(MAY_1, 3)})
    assert figures(account) == (max(reached, 3), [], 2)
    assert {day: units(counts) for day, counts in account.days().items()} == {MAY_1: 3} | earlier
    assert (account.shifts[0].units(), units(account.shifts[0].total())) == (3, 3)


@pytest.mark.parametrize("counts", [(None, 90), (90, None), (80, 90)])
def test_a_collection_of_format_2_that_two_cards_have_is_listed_once(counts):
    def collection(number, counted=None):
        return taken(COLLECTED, number, closing=Closing(0, number, noon(MAY_1), "USD", 0, counted))

    one, other = ({"c1": collection(1, counted), "c2": collection(2)} for counted in counts)
    account = line_of(one, other)
    assert figures(account) == (0, [1, 2], 0)
    assert [each.counted for each in account.collections] == [90, None]
    assert account.collections[0].place == ("1" if counts[1] is None else "2", "c1")


def test_a_box_that_was_emptied_in_between_is_not_filled_again_by_a_merge():
    def books(count, revision):
        box = {IN_THE_BOX: taken(IN_THE_BOX, count, revision=revision)}
        return BookSet({"a": Shift("a", IDENTITY, 1, "", 0, "", box)})

    assert merged(books(9, 0), books(2, 1)) == books(2, 1)
    assert merged(books(2, 1), books(9, 1)) == merged(books(9, 1), books(2, 1)) == books(9, 1)


def test_a_shift_whose_parent_is_lost_goes_on_from_the_nearest_that_is_left():
    card = Card().take(1).start().take(2).start().take(4).start().take(8)
    books = card.books
    first, second, lost, last = books.shifts
    del books.shifts[lost]
    family, at = Family(books, books.shifts[last].cabinet), books.shifts[last].position()
    assert family.past(at) == {last: 8, second: 2, first: 1}
    del books.shifts[first]
    assert figures(accounts.of_the_card(books, at)) == (10, [], 10)


def test_segments_count_in_their_own_order_whichever_was_merged_first():
    closing = Closing(0, 1, NO_TIME, "USD", 25)
    segments = {"10": taken(MAY_2, 4), "9": taken(MAY_1, 2, closing=closing), "0": taken(MAY_1, 1)}
    assert figures(line_of(segments, computer="pi")) == (7, [3], 4)


def test_a_column_that_only_one_side_has_counts_in_full():
    assert higher({"coins": 2}, {"coins": 1, "games": 1}) == {"coins": 2, "games": 1}
    assert less({"coins": 2, "games": 1}, {"coins": 2}) == {"games": 1}
