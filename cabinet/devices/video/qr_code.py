"""Makes a QR code on a thread of its own, since that takes longer than a frame."""

import threading
from collections.abc import Callable

from cabinet.frame.inputs import Message, QrCode


def make(text: str, post: Callable[[Message], None]) -> None:
    threading.Thread(target=lambda: post(encode(text)), name="qr code", daemon=True).start()


def encode(text: str) -> QrCode:
    import segno  # slow to import, and wanted once a week

    # A screen has no dirt or creases, so large modules help a phone more than spare ones.
    code = segno.make_qr(text, error="L", encoding="utf-8", eci=not text.isascii())
    return QrCode(text, " ".join("".join(".#"[dark] for dark in row) for row in code.matrix))
