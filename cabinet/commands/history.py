"""`cabinet history`: the last rounds played, oldest first, in the round format."""

import json
import sys
from argparse import Namespace

from cabinet.store.disk import layout
from cabinet.store.salvage import reading


def run(args: Namespace) -> int:
    found = reading.read(args.state_dir)
    if damage := reading.damage_in(found):
        print(f"cabinet: {damage}", file=sys.stderr)
    for record in layout.rounds(found.contents):
        print(json.dumps(record, separators=(",", ":")))
    return 0
