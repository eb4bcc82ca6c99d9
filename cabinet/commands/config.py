"""`cabinet config`: check the settings and print those in force."""

import sys
from argparse import Namespace

from cabinet.commands.load_settings import load
from cabinet.settings.file import to_toml


def run(args: Namespace) -> int:
    layers = load(args.config, args.state_dir)
    for warning in layers.warnings:
        print(f"cabinet: {warning}", file=sys.stderr)
    if changed := [key for key, change in layers.menu.items() if not change.has_vanished]:
        print(f"# Changed on the cabinet's screen: {', '.join(changed)}\n")
    print(to_toml(layers.schema, layers.settings()), end="")
    return 0
