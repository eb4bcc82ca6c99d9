"""Currencies, and amounts of them in words.

An amount is a whole number of the currency's smallest part, such as cents. The empty code, `UNITS`,
stands for money that was taken with no currency set.
"""

from cabinet.language.languages import ENGLISH, Language
from cabinet.language.phrase import term

UNITS = ""

# ISO 4217, as published on 2026-01-01, without its funds and metals. BGN has only just left it.
_BY_DECIMALS = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF",
    2: """
        AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BRL BSD BTN BWP BYN BZD CAD
        CDF CHF CNY COP CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GTQ
        GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR LRD LSL MAD MDL
        MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD PAB PEN PGK PHP PKR
        PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC SYP SZL THB TJS TMT
        TOP TRY TTD TWD TZS UAH USD UYU UZS VED VES WST XCD XCG YER ZAR ZMW ZWG
    """,
    3: "BHD IQD JOD KWD LYD OMR TND",
}
_DECIMALS = {code: places for places, codes in _BY_DECIMALS.items() for code in codes.split()}
_COMMON = ("USD", "EUR", "GBP", "CAD", "AUD", "JPY")
CODES = (*_COMMON, *sorted(_DECIMALS.keys() - _COMMON))

# How a price is written: the whole ones, and the small change if that has a sign of its own.
_DOLLARS, _WITH_A_SIGN = term("price", "${amount}"), term("price", "{sign}{amount}")
_WITH_LETTERS = term("price", "{amount} {letters}")
_SIGNS = {
    **dict.fromkeys(("USD", "CAD", "AUD", "NZD", "SGD"), _DOLLARS),
    **dict.fromkeys(("HKD", "MXN", "TWD", "ARS", "CLP", "COP"), _DOLLARS),
    **dict.fromkeys(("JPY", "CNY"), _WITH_A_SIGN.filled(sign="¥")),
    **dict.fromkeys(("SEK", "NOK", "DKK", "ISK"), _WITH_LETTERS.filled(letters="KR")),
    "GBP": _WITH_A_SIGN.filled(sign="£"),
    "KRW": _WITH_A_SIGN.filled(sign="₩"),
    "INR": _WITH_A_SIGN.filled(sign="₹"),
    "EUR": term("price", "€{amount}"),
    "BRL": term("price", "R${amount}"),
}
_SMALL_CHANGE = {
    **dict.fromkeys(("USD", "CAD", "AUD", "NZD", "SGD"), term("price", "{amount}¢")),
    "GBP": term("price", "{amount}p"),
}


def decimals(currency: str) -> int:
    return 0 if currency == UNITS else _DECIMALS.get(currency, 2)


def usual_coin(currency: str) -> int:
    """Returns the amount to suggest for a coin: a quarter, a whole one, or 100 of the small."""
    if currency in ("USD", "CAD"):
        return 25
    return int(10 ** decimals(currency)) if decimals(currency) else 100


def price_digits(currency: str) -> int:
    """Returns how many digits a price may need before its decimal point."""
    return 3 if currency == UNITS or (currency in _COMMON and decimals(currency)) else 7


def figure(amount: int, currency: str) -> str:
    """Returns such as 12.50, for a column."""
    places = decimals(currency)
    whole, part = divmod(abs(amount), 10**places)
    digits = f"{whole}.{part:0{places}}" if places else str(whole)
    return f"-{digits}" if amount < 0 else digits


def in_full(amount: int, currency: str) -> str:
    """Returns such as 12.50 USD, for the operator."""
    return f"{figure(amount, currency)} {currency or ('unit' if abs(amount) == 1 else 'units')}"


def on_a_sign(amount: int, currency: str, tr: Language = ENGLISH) -> str:
    """Returns such as 50¢ or $1, for players."""
    whole, part = divmod(amount, 10 ** decimals(currency))
    if part and not whole and currency in _SMALL_CHANGE:
        return tr.translate(_SMALL_CHANGE[currency], amount=part)
    digits = figure(amount, currency).replace(".", tr.term("decimal mark", "."))
    sign = _SIGNS.get(currency) or _WITH_LETTERS.filled(letters=currency)
    return tr.translate(sign, amount=digits if part else whole)
