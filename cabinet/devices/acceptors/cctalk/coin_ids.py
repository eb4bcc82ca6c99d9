"""What a coin id such as US025A says: a country, three characters of value and an issue."""

import re
from fractions import Fraction

# Each also stands where the decimal point would: 2K5 is 2500, and M10 is 100,000.
_POWERS = {"m": -3, "": 0, ".": 0, "K": 3, "M": 6, "G": 9}

# A currency's code starts with its country's, but for those that several countries share.
_SHARED = {
    "XAF": "CF CG CM GA GQ TD",
    "XCD": "AG AI DM GD KN LC MS VC",
    "XCG": "CW SX",
    "XOF": "BF BJ CI GW ML NE SN TG",
    "XPF": "NC PF WF",
}


def is_empty(coin_id: bytes) -> bool:
    return not coin_id.strip(b". \0")


def is_token(coin_id: bytes) -> bool:
    """Returns whether the id is a token's, or a taught coin's (TK000A). Those give no value."""
    return coin_id.upper().startswith(b"TK")


def is_of(currency: str, coin_id: bytes) -> bool:
    return printable(coin_id[:2]).upper() in _SHARED.get(currency, currency[:2]).split()


def face_value(coin_id: bytes) -> Fraction | None:
    match = re.fullmatch(rb"(\d*)([m.KMG]?)(\d*)", coin_id[2:5])
    if len(coin_id) != 6 or is_token(coin_id) or not match:
        return None
    whole, factor, decimals = (part.decode() for part in match.groups())
    return Fraction(f"0{whole}.{decimals}0e{_POWERS[factor]}") or None


def printable(coin_id: bytes) -> str:
    return re.sub(rb"[^ -~]", b"?", coin_id[:12]).decode().strip()
