"""Finding a ccTalk acceptor, inhibiting it, and hearing its faults."""

import pytest

from tests.serial_devices import CcTalkBus, CcTalkDevice


def test_the_simulation_spells_the_published_frames():
    plain, crc = CcTalkDevice(b"", 2), CcTalkDevice(b"", 40, crc=True)
    assert plain.respond(bytes.fromhex("02 00 01 FE FF")) == [(0, bytes.fromhex("01 00 02 00 FD"))]
    assert crc.frame(40, 1, 1) == bytes.fromhex("28 00 46 01 3F")
    assert crc.frame(1, 40, 0) == bytes.fromhex("01 00 30 00 37")


@pytest.mark.parametrize(
    "options",
    [{}, {"crc": True}, {"address": 11, "echoes": False}, {"address": 255, "crc": True}],
    ids=str,
)
def test_an_acceptor_is_found_with_no_settings(acceptor_with, connect, options):
    host = connect(acceptor_with(**options))
    host.insert(2)
    assert (host.coins, host.notices) == ([100], [])
    assert (253 in host.device.headers) == ("address" in options)


@pytest.mark.parametrize("address", [2, 11])
def test_an_answer_with_the_other_checksum_is_not_noise(acceptor_with, connect, address):
    host = connect(acceptor_with(address=address, crc=True, hears_both=True))
    host.insert(2)
    assert (host.coins, host.notices) == ([100], [])


@pytest.mark.parametrize("request_", [254, 229], ids=["in the search", "in a poll"])
def test_a_damaged_answer_from_such_an_acceptor_is_still_noise(acceptor_with, connect, request_):
    acceptor = acceptor_with(crc=True, hears_both=True, mishaps={(254,): []})
    acceptor.mishaps[request_,].append("garble")
    host = connect(acceptor)
    host.insert(2)
    assert host.coins == [100] and "sending noise" in host.faults_page()


@pytest.mark.parametrize("crc, setting", [(True, "simple"), (False, "crc")])
def test_a_checksum_that_is_set_wrong_is_named(acceptor_with, connect, crc, setting):
    acceptor = acceptor_with(crc=crc, hears_both=True)
    host = connect(acceptor, cctalk_address=2, cctalk_checksum=setting)
    host.until(lambda: host.notices)
    assert 'Set coins.cctalk_checksum to "auto"' in host.faults_page()
    assert "noise" not in host.faults_page() and not acceptor.accepting


def test_a_set_address_and_checksum_are_used_without_a_search(acceptor_with, connect):
    other = CcTalkDevice(b"Coin Acceptor", 2, crc=True)
    acceptor = acceptor_with(address=11, crc=True, beside=[other])
    host = connect(acceptor, cctalk_address=11, cctalk_checksum="crc")
    assert (host.insert(1), other.headers) == ([1], [])


def test_a_hopper_and_a_note_reader_are_passed_over(acceptor_with, connect):
    others = [CcTalkDevice(b"Payout", 2), CcTalkDevice(b"Bill Validator", 40)]
    host = connect(acceptor_with(address=50, beside=others))
    assert host.insert(1) == [1] and "note reader" in host.faults_page()
    assert {header for other in others for header in other.headers} == {254, 253, 245}


def test_a_note_reader_alone_is_named_as_not_supported(tmp_path, stack, connect):
    reader = CcTalkDevice(b"Bill Validator", 40, crc=True)
    bus = stack.enter_context(CcTalkBus(tmp_path / "bus", reader))
    host = connect(bus, cctalk_address=40)
    host.until(lambda: "was not found" in host.faults_page())
    assert "note reader at address 40 is not supported" in host.faults_page()
    assert set(reader.headers) == {254, 245}


def test_an_acceptor_without_a_master_inhibit_is_inhibited_by_its_mask(acceptor_with, connect):
    host = connect(acceptor_with(lacks=[228]), welcome=False)
    host.after_polls(2)
    assert not host.device.accepting
    for welcome in (True, False, True):
        host.link.allow(welcome, 0)
        host.until(lambda welcome=welcome: host.device.accepting == welcome)
    host.link.close()
    assert (host.device.mask, host.notices) == (0, [])


def test_stopping_in_an_exchange_is_quiet_and_inhibits(acceptor_with, connect):
    host = connect(acceptor_with(mishaps={(231, 0, 0): ["unheard"]}))
    host.until(lambda: host.device.accepting)
    host.device.faults.append("cut")
    host.until(lambda: not host.device.faults)
    host.link.close()
    assert (host.notices, host.device.mask, host.device.master_enabled) == ([], 0, False)


def test_stopping_during_the_search_is_quiet(acceptor_with, connect):
    host = connect(acceptor_with(address=200))
    host.until(lambda: 253 in host.device.headers)
    host.link.close()
    assert (host.notices, host.link.is_open) == ([], False)


def test_a_coin_taken_just_before_stopping_is_counted(acceptor_with, connect):
    host = connect(acceptor_with())
    host.insert(1)
    assert host.device.insert(2)
    host.link.close()
    assert host.coins == [25, 100]


def test_faults_are_shown_and_counted_and_rejects_are_not(acceptor_with, connect):
    host = connect(acceptor_with())
    host.device.record(*[(0, code) for code in (1, 2, 128, 159, 254)])
    host.until_read()
    assert (host.faults, host.notices) == (0, [])
    for codes in ((14, 17, 20, 20), (29, 30, 36, 77)):
        host.device.record((1, 1), *[(0, code) for code in codes])
        host.until_read()
    host.link.close()
    assert (host.faults, host.coins, host.lost) == (8, [25, 25], 0)
    for words in ("blocked", "backwards", "string", "stuck open", "stuck shut", "swallowed", "77"):
        assert words in host.faults_page()
