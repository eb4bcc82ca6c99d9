"""The parts that the board is made of: KiCad's symbol and footprint, and a maker's number."""

from dataclasses import dataclass

from wiring import values


@dataclass(frozen=True)
class Kind:
    prefix: str
    value: str
    description: str
    symbol: str
    footprint: str
    maker: str = ""
    number: str = ""  # none for bare copper and holes
    height: float = 2.7  # in mm. No surface-mounted part but the cell's holder is taller.
    amount: float = 0.0  # in ohms or farads


def resistor(ohms: float, size: str = "0805") -> Kind:
    figure, prefix = values.scaled(ohms)
    whole, _, tenths = figure.partition(".")
    footprints = {
        "0805": "R_0805_2012Metric_Pad1.20x1.40mm_HandSolder",
        "1206": "R_1206_3216Metric",
    }
    return Kind(
        "R",
        f"{figure}{prefix}",
        f"resistor, 1%, {size}",
        "Device:R_Small",
        f"Resistor_SMD:{footprints[size]}",
        "Yageo",
        f"RC{size}FR-07{whole}{prefix.upper() or 'R'}{tenths}L",
        amount=ohms,
    )


def capacitor(farads: float) -> Kind:
    volts, maker, number = {
        10e-9: (250, "TDK", "C2012X7R2E103K125AA"),
        100e-9: (50, "Samsung", "CL21B104KBCNNNC"),
        1e-6: (50, "Samsung", "CL21B105KBFNNNE"),
    }[farads]
    return Kind(
        "C",
        "".join(values.scaled(farads)).replace("µ", "u"),
        f"capacitor, X7R, {volts} V, 0805",
        "Device:C_Small",
        "Capacitor_SMD:C_0805_2012Metric_Pad1.18x1.45mm_HandSolder",
        maker,
        number,
        amount=farads,
    )


def terminals(ways: int) -> Kind:
    return Kind(
        "J",
        f"{ways}-way",
        "screw terminals, 5.08 mm apart",
        f"Connector:Screw_Terminal_01x{ways:02}",
        "TerminalBlock_Phoenix:"
        f"TerminalBlock_Phoenix_MKDS-1,5-{ways}-5.08_1x{ways:02}_P5.08mm_Horizontal",
        "Phoenix Contact",
        f"MKDS 1,5/{ways}-5,08",
        height=13.8,
    )


SOCKET = Kind(
    "J",
    "Pi header",
    "2 x 20 socket, 16.1 mm tall, on the underside",
    "Connector_Generic:Conn_02x20_Odd_Even",
    "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical",
    "Samtec",
    "ESQ-120-23-G-D",
    height=16.13,
)
RIBBON_HEADER = Kind(
    "J",
    "DB9 ribbon",
    "2 x 5 box header",
    "Connector_Generic:Conn_01x10",
    "Connector_IDC:IDC-Header_2x05_P2.54mm_Vertical",
    "Wurth Elektronik",
    "61201021621",
    height=9.1,
)
JUMPER = Kind(
    "JP",
    "jumper",
    "1 x 2 pin header",
    "Jumper:Jumper_2_Open",
    "Connector_PinHeader_2.54mm:PinHeader_1x02_P2.54mm_Vertical",
    "Wurth Elektronik",
    "61300211121",
    height=8.6,
)
CELL = Kind(
    "BT",
    "CR1220",
    "holder for a 12 mm coin cell",
    "Device:Battery_Cell",
    "Battery:BatteryHolder_Keystone_3000_1x12mm",
    "Keystone",
    "3000",
    height=3.2,
)
STATIC_CLAMP = Kind(
    "D",
    "SP0505",
    "five static clamps, SOT-23-6",
    "Power_Protection:SP0505BAHT",
    "Package_TO_SOT_SMD:SOT-23-6",
    "Littelfuse",
    "SP0505BAHTG",
)
RAIL_CLAMP = Kind(
    "D",
    "BAT54S",
    "two Schottky diodes, SOT-23",
    "Diode:BAT54S",
    "Package_TO_SOT_SMD:SOT-23",
    "Nexperia",
    "BAT54S,215",
)
DIODE = Kind(
    "D", "S1G", "diode, 400 V, SOD-123F", "Device:D", "Diode_SMD:D_SOD-123F", "onsemi", "S1GFL"
)
SUPPLY_DIODE = Kind(
    "D",
    "B340A",
    "Schottky diode, 3 A, SMA",
    "Device:D_Schottky",
    "Diode_SMD:D_SMA",
    "Diodes",
    "B340A-13-F",
)
SURGE_CLAMP = Kind(
    "D",
    "SMAJ15A",
    "surge clamp, 15 V, SMA",
    "Device:D_Zener",
    "Diode_SMD:D_SMA",
    "Littelfuse",
    "SMAJ15A",
)
FUSE = Kind(
    "F",
    "1.5A",
    "resettable fuse, 24 V, 1812",
    "Device:Polyfuse",
    "Fuse:Fuse_1812_4532Metric",
    "Littelfuse",
    "1812L150/24MR",
)
SWITCH = Kind(
    "Q",
    "ZXMS6004",
    "self-protected switch, SOT-23F",
    "Transistor_FET:Q_NMOS_GSD",
    "Package_TO_SOT_SMD:SOT-23",
    "Diodes",
    "ZXMS6004FFTA",
)
OPTOCOUPLER = Kind(
    "U",
    "LTV-356T",
    "optocoupler, rank B, SO-4",
    "Isolator:LTV-356T",
    "Package_SO:SO-4_4.4x3.6mm_P2.54mm",
    "Lite-On",
    "LTV-356T-B",
)
REGULATOR = Kind(
    "U",
    "78L05",
    "5 V regulator, SOT-89",
    "Regulator_Linear:L78L05_SOT89",
    "Package_TO_SOT_SMD:SOT-89-3",
    "ST",
    "L78L05ACUTR",
)
BUFFERS = Kind(
    "U",
    "MCP6004",
    "four op-amps, SOIC-14",
    "Amplifier_Operational:MCP6004",
    "Package_SO:SOIC-14_3.9x8.7mm_P1.27mm",
    "Microchip",
    "MCP6004-I/SL",
)
CONVERTER = Kind(
    "U",
    "ADS7828",
    "converter for the paddles, TSSOP-16",
    "Analog_ADC:ADS7828",
    "Package_SO:TSSOP-16_4.4x5mm_P0.65mm",
    "Texas Instruments",
    "ADS7828E/250",
)
CLOCK = Kind(
    "U",
    "DS3231",
    "clock, wide SOIC-16",
    "Timer_RTC:DS3231M",  # the same pins
    "Package_SO:SOIC-16W_7.5x10.3mm_P1.27mm",
    "Analog Devices",
    "DS3231SN#",
)
EXPANDER = Kind(
    "U",
    "MCP23008",
    "expander, wide SOIC-18",
    "Interface_Expansion:MCP23008-xSO",
    "Package_SO:SOIC-18W_7.5x11.6mm_P1.27mm",
    "Microchip",
    "MCP23008-E/SO",
)
EEPROM = Kind(
    "U",
    "24C32",
    "ID EEPROM, SOIC-8",
    "Memory_EEPROM:24LC32",
    "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm",
    "onsemi",
    "CAT24C32WI-GT3",
)
TEST_POINT = Kind(
    "TP", "5V", "test point", "Connector:TestPoint", "TestPoint:TestPoint_Pad_D1.5mm", height=0
)
HOLE = Kind(
    "H", "M2.5", "hole", "Mechanical:MountingHole", "MountingHole:MountingHole_2.7mm_M2.5", height=2
)
