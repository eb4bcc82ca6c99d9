"""Remake the drawings and tables from the program's default pin map."""

from cabinet.blackjack.game import SCHEMA
from wiring.files import FOLDER, outdated

for name, text in outdated(FOLDER, SCHEMA.settings_from({})).items():
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
    print(f"wrote wiring/{name}")
