"""Electronic coin acceptors, none of which may touch the Pi's header."""

from wiring import parts as parts
from wiring.circuits.switches import COIN_RETURN, COIN_SIGNAL
from wiring.sheet import Connector, Point, Sheet

_TOP = 1.7
_OWN_SUPPLY = "+12 V and 0 V come from the 12 V supply."


def draw_pulse() -> Sheet:
    sheet = Sheet("Pulse acceptor, through an optocoupler")
    acceptor, main = Connector(sheet, "left", "Acceptor"), Connector(sheet, "right", "Coin")
    acceptor.frame(_TOP, 15.7, "Pulse acceptor", "Not in plug order:", "follow its own label.")
    main.frame(_TOP, 15.7, "The main board", "Its two coin holes.")

    plus = acceptor.terminal(4, "+12 V")
    sheet.wire(plus, (6, 4))
    sheet.tap((6, 4), -1.5, "+12 V")
    sheet.part(parts.DIODE, (6, 4), (8.2, 4))
    regulator = sheet.device(parts.REGULATOR, "in", (10, 4))
    sheet.text((regulator["gnd"][0], 2.9), parts.REGULATOR.label)
    sheet.wire((8.2, 4), regulator["in"])
    sheet.wire(regulator["out"], (15.8, 4), (15.8, 7.5), (14, 7.5))
    for x, part in ((8.4, parts.DECOUPLING), (13.6, parts.BYPASS)):
        sheet.joint((x, 4))
        sheet.part(part, (x, 4), (x, 6.3))
        sheet.joint((x, 6.3))
    below = regulator["gnd"][0], 6.3
    sheet.wire(regulator["gnd"], below)
    sheet.joint(below)
    sheet.wire((13.6, 6.3), (7.6, 6.3))
    sheet.supply((7.6, 6.3), "0 V", "left")

    sheet.part(parts.LED_LIMIT, (14, 7.5), (10.5, 7.5))
    opto = sheet.device(parts.OPTOCOUPLER, "anode", (11.5, 9.5))
    sheet.wire((10.5, 7.5), (10.5, 9.5), opto["anode"])
    y = opto["cathode"][1]
    sheet.wire(opto["cathode"], (10.5, y))
    sheet.part(parts.DIODE, (10.5, y), (7.5, y))
    sheet.wire((7.5, y), acceptor.terminal(y, "COIN"))
    sheet.joint((7, y))
    sheet.part(parts.FILTER, (7, y), (7, 14))
    sheet.joint((7, 14))
    sheet.wire(acceptor.terminal(14, "GND"), (8, 14))
    sheet.supply((8, 14), "0 V")
    for lead, end in (("collector", COIN_SIGNAL), ("emitter", COIN_RETURN)):
        sheet.wire(opto[lead], main.terminal(opto[lead][1], end.removeprefix("Coin: ")))
    sheet.text((12.7, 11.7), parts.OPTOCOUPLER.label)
    for number, lead in enumerate(parts.OPTOCOUPLER.leads, start=1):
        x, y = opto[lead]
        sheet.remark((x + (-0.25 if number <= 2 else 0.35), y + 0.3), str(number))

    sheet.notes(
        16.5,
        f"{_OWN_SUPPLY} Join the 0 V arrows.",
        "Set the acceptor so that COIN rests high and each pulse pulls it low (often marked NO).",
        "78L05 seen from its flat face, legs down: out, ground, in.",
        "PC817 seen from above: pin 1 is at the dot, and the numbers run anticlockwise.",
    )
    return sheet


def draw_dg600f() -> Sheet:
    sheet = Sheet("DG600F acceptor, through a USB serial adapter")
    acceptor, adapter = _serial_ends(sheet, "DG600F, 5-pin port")
    sheet.supply(acceptor.terminal(4, "+12 V, pin 1"), "+12 V")
    sheet.part(parts.SCHOTTKY, (11, 6.5), acceptor.terminal(6.5, "serial output, pin 2"))
    _receive(sheet, adapter, (11, 6.5))
    adapter.terminal(8, "TX: leave open")
    _join_grounds(sheet, acceptor.terminal(9.5, "GND, pin 3"), adapter)
    inhibit = acceptor.terminal(11, "inhibit, pin 5")
    sheet.supply(inhibit, "0 V, or the lockout transistor's drain")
    sheet.notes(
        12.5,
        f"{_OWN_SUPPLY} The diode's band faces the acceptor.",
        "DIP switches: SW1 off, SW3 on, SW4 on. Setting A1 must be 01.",
        "With SW4 on, the acceptor takes coins only while pin 5 is held low.",
    )
    return sheet


def draw_cctalk() -> Sheet:
    sheet = Sheet("ccTalk acceptor, through a USB serial adapter")
    acceptor, adapter = _serial_ends(sheet, "ccTalk, 10-pin port")
    sheet.supply(acceptor.terminal(4, "+12 V, pin 7"), "+12 V")
    _receive(sheet, adapter, acceptor.terminal(6.5, "data, pin 1"))
    sheet.joint((11, 6.5))
    sheet.wire((11, 6.5), (11, 8))
    sheet.part(parts.SCHOTTKY, (11, 8), adapter.terminal(8, "TX"))
    _join_grounds(sheet, acceptor.terminal(9.5, "0 V, pin 8"), adapter)
    sheet.supply(acceptor.terminal(11, "serial mode, pin 9"), "0 V")
    sheet.notes(
        12.5,
        f"{_OWN_SUPPLY} The diode's band faces TX.",
        "The data line rests at 5 V. It must never reach the Pi's header.",
        "The pin numbers are an SR5i's: check them against your acceptor's manual.",
    )
    return sheet


def _serial_ends(sheet: Sheet, name: str) -> tuple[Connector, Connector]:
    acceptor, adapter = Connector(sheet, "left", "Acceptor"), Connector(sheet, "right", "Adapter")
    acceptor.frame(_TOP, 11.7, name, "Not in plug order:", "find pin 1 in its manual.")
    adapter.frame(
        _TOP, 11.7, "USB serial, 5 V logic", "Not in plug order:", "follow its own label."
    )
    sheet.parts["USB serial adapter with 5 V logic levels (not RS-232)"] += 1
    return acceptor, adapter


def _receive(sheet: Sheet, adapter: Connector, source: Point) -> None:
    y = source[1]
    sheet.wire(source, adapter.terminal(y, "RX"))
    sheet.joint((13, y))
    sheet.part(parts.PULL, (13, y), (13, 4))
    sheet.wire((13, 4), adapter.terminal(4, "5 V"))


def _join_grounds(sheet: Sheet, source: Point, adapter: Connector) -> None:
    y = source[1]
    sheet.wire(source, adapter.terminal(y, "GND"))
    sheet.tap((7, y), -0.8, "0 V")
