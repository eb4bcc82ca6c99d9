"""The ID EEPROM's image, and what `make board` says when it cannot go on."""

import struct
from uuid import UUID

import pytest

from cabinet.settings.harness.presets import PRESETS
from wiring.pcb import eeprom, order
from wiring.pcb.circuit import Circuit
from wiring.pcb.tools import BoardError


def test_the_crc_gives_its_published_check_value():
    assert eeprom.crc16(b"123456789") == 0xBB3D


def test_the_image_is_a_hats_and_claims_no_pin():
    image = eeprom.image(UUID(int=0x0102))
    assert struct.unpack_from("<4sBBHI", image) == (b"R-Pi", 1, 0, 2, len(image))
    atoms, rest = [], image[12:]
    while rest:
        kind, index, length = struct.unpack_from("<HHI", rest)
        atom, rest = rest[: 8 + length], rest[8 + length :]
        assert eeprom.crc16(atom) == 0  # as it is over any data that ends in its own CRC
        atoms.append((kind, index, atom[8:-2]))
    vendor = b"\2\1" + bytes(14) + b"\1\0\1\0\x11\x18blackjack-cabinetBlack Jack cabinet board"
    assert atoms == [(1, 0, vendor), (2, 1, bytes(30))]


def test_every_part_to_buy_has_a_makers_number(circuit):
    unnumbered = {each.kind.prefix for each in circuit.values() if not each.kind.number}
    assert unnumbered == {"H", "TP"}
    assert circuit["p1.up series"].kind.number == "RC0805FR-075K6L"
    assert circuit["p1 supply series"].kind.number == "RC1206FR-07100RL"


def test_each_missing_tool_is_named(circuit, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(order, "find_spec", lambda name: None)
    with pytest.raises(BoardError, match=r"kicad-cli is not on the PATH.*\ngerbonara is not"):
        order.write(circuit, tmp_path / "board")


@pytest.fixture
def kicad(tmp_path, monkeypatch):
    """Puts a kicad-cli on the PATH that tells its version, and fails at anything else."""

    def install(version):
        tool = tmp_path / "kicad-cli"
        tool.write_text(f'#!/bin/sh\n[ "$1" = version ] && echo {version}\n')
        tool.chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(order, "find_spec", lambda name: True)

    return install


def test_an_old_kicad_is_named(circuit, tmp_path, kicad):
    kicad("6.0.11")
    with pytest.raises(BoardError, match="version 6.0.11. Install KiCad 9"):
        order.write(circuit, tmp_path / "board")


@pytest.mark.parametrize(("moved", "says"), [({}, "sch erc .* failed"), ({"coin": 24}, "is stale")])
def test_a_failed_check_leaves_nothing_to_order(tmp_path, kicad, moved, says):
    kicad("9.0.0")
    (tmp_path / "board").mkdir()
    with pytest.raises(BoardError, match=says):
        order.write(Circuit(PRESETS["board"].pins | moved), tmp_path / "board")
    assert not (tmp_path / "board").exists()
