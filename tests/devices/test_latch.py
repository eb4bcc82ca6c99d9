"""The input guarantee, over any edge times, bounce and stalls."""

from hypothesis import given, settings
from hypothesis import strategies as st

from cabinet.devices.input.bindings import bindings_for
from cabinet.devices.input.latch import Latch
from cabinet.frame.controls import STICK_MOVES, Control
from cabinet.frame.inputs import Change
from cabinet.frame.sources import Source
from cabinet.settings.controllers import ARDUINO, GPIO, KEYBOARD
from tests.games import settings_from
from tests.rig import FakeClock

SETTINGS = settings_from({})
MICROSECOND = 1e-6
BOUNCE = st.lists(st.integers(1, 6000), unique=True, max_size=12).map(
    lambda times: sorted(times)[: len(times) // 2 * 2]
)
TAP = st.tuples(st.integers(10_000, 40_000), BOUNCE, st.integers(3000, 40_000), BOUNCE)
GAPS = st.lists(
    st.integers(100, 34_000) | st.just(16_667) | st.integers(200_000, 900_000), min_size=1
)


def new_latch():
    clock = FakeClock()
    latch = Latch(clock.now)
    latch.bind(bindings_for(SETTINGS))
    return clock, latch


def edges_of(taps):
    """In microseconds: (time, closed) for each edge, and when each tap first outlasts a spike."""
    edges, sure_at, time = [], [], 0
    for rest, closing, held, opening in taps:
        time += rest
        chatter = [time + offset for offset in (0, *closing)]
        time = chatter[-1] + held
        closures = zip(chatter[::2], [*chatter[1::2], time], strict=True)
        sure_at.append(next(start + 200 for start, end in closures if end - start >= 200))
        edges += [(at, index % 2 == 0) for index, at in enumerate(chatter)]
        edges += [(time + at, index % 2 == 1) for index, at in enumerate((0, *opening))]
        time = edges[-1][0]
    return edges, sure_at


def poll_through(lines, gaps):
    """Each change, with the times of its poll and of the one before."""
    clock, latch = new_latch()
    start, seen, time, count = clock.time, [], 0, 0
    for control, edges in lines.items():
        for at, closed in edges:
            source = Source(GPIO, SETTINGS.pins[control])
            clock.at(start + at * MICROSECOND, lambda s=source, c=closed: latch.edge(s, c))
    end = max(edges[-1][0] for edges in lines.values()) + 20_000
    while time < end:
        previous, time, count = time, time + gaps[count % len(gaps)], count + 1
        clock.sleep_until(start + time * MICROSECOND)
        seen += [(change, previous, time) for change in latch.poll(0.0).changes]
    return seen


@settings(max_examples=200)
@given(
    st.dictionaries(
        st.sampled_from(list(STICK_MOVES)),
        st.lists(TAP, min_size=1, max_size=6),
        min_size=1,
        max_size=3,
    ),
    GAPS,
)
def test_each_closure_is_one_press_in_order_and_in_the_first_poll_that_could_know(taps, gaps):
    lines = {control: edges_of(each) for control, each in taps.items()}
    seen = poll_through({control: edges for control, (edges, _) in lines.items()}, gaps)
    for control, each in taps.items():
        own = [change.pressed for change, _, _ in seen if change.control is control]
        assert own == [True, False] * len(each)
    order = []
    for change, previous_poll, poll in seen:
        if change.pressed:
            order.append(lines[change.control][1].pop(0))
            assert previous_poll < order[-1] <= poll
    assert order == sorted(order)


@given(st.lists(st.tuples(st.integers(1, 30_000), st.integers(1, 199)), min_size=1), GAPS)
def test_a_spike_is_no_press(spikes, gaps):
    edges, time = [], 0
    for rest, length in spikes:
        edges += [(time + rest, True), (time + rest + length, False)]
        time += rest + length
    assert poll_through({Control.P1_FIRE: edges}, gaps) == []


@given(st.integers(1, 6000), GAPS)
def test_a_dropout_in_a_held_button_is_no_second_press(dropout, gaps):
    edges = [(1000, True), (50_000, False), (50_000 + dropout, True), (90_000, False)]
    seen = poll_through({Control.P1_FIRE: edges}, gaps)
    assert [change.pressed for change, _, _ in seen] == [True, False]


@given(st.lists(st.integers(200, 9999) | st.integers(10_000, 120_000), min_size=1), GAPS)
def test_coin_pulses_count_and_sparks_do_not(lengths, gaps):
    edges, time = [], 0
    for length in lengths:
        edges += [(time + 20_000, True), (time + 20_000 + length, False)]
        time += 20_000 + length
    presses = [change for change, _, _ in poll_through({Control.COIN: edges}, gaps)][::2]
    assert len(presses) == sum(length >= 10_000 for length in lengths)


def test_bounce_that_opens_the_line_for_longer_than_a_spike_is_no_release():
    edges = [(1000, True), (2000, False), (4000, True), (50_000, False)]
    seen = poll_through({Control.P1_UP: edges}, [100])
    assert [(change.pressed, poll) for change, _, poll in seen] == [(True, 1200), (False, 50_200)]


def test_an_arduinos_lines_are_debounced():
    clock, latch = new_latch()
    for closed in (True, False, True, False, True):
        latch.edge(Source(ARDUINO, 6), closed)
        clock.advance(0.002)
    assert latch.poll(0.0).changes == (Change(Control.P1_FIRE, True),)


def test_a_release_is_seen_as_soon_as_it_outlasts_a_spike():
    seen = poll_through({Control.P1_UP: [(1000, True), (30_000, False)]}, [100])
    assert [poll for _, _, poll in seen] == [1200, 30_200]


def test_a_spike_whose_second_edge_is_delivered_late_is_no_press():
    clock, latch = new_latch()
    latch.watch(Source(GPIO, 10), False, read=lambda: False)
    latch.edge(Source(GPIO, 10), True)
    clock.advance(0.0005)
    assert latch.poll(0.0).changes == ()
    latch.edge(Source(GPIO, 10), False, clock.time - 0.0004)
    assert latch.poll(0.0).changes == ()


def test_a_key_flips_a_difficulty_switch():
    _, latch = new_latch()
    for at_b in (True, False):
        latch.edge(Source(KEYBOARD, "4"), True)
        latch.edge(Source(KEYBOARD, "4"), False)
        assert (Control.RIGHT_DIFFICULTY in latch.poll(0.0).held) == at_b
