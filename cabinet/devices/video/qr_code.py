"""Makes a QR code, which takes longer than a frame."""


def encode(text: str) -> str:
    """Returns its rows of # and . with spaces between."""
    import segno  # slow to import, and wanted once a week

    # A screen has no dirt or creases, so large modules help a phone more than spare ones.
    code = segno.make_qr(text, error="L", encoding="utf-8", eci=not text.isascii())
    return " ".join("".join(".#"[dark] for dark in row) for row in code.matrix)
