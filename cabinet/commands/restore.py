"""`cabinet restore`: merge a backup into a state folder."""

import sys
from argparse import Namespace

from cabinet.blackjack.game import SCHEMA, Blackjack
from cabinet.commands.load_settings import as_last_run
from cabinet.route import restoring
from cabinet.route.formats import backups
from cabinet.route.restoring import Restore
from cabinet.store.books.shifts import BookSet
from cabinet.store.clock.system_clock import SystemClock

_FREE_PLAY = "That backup was made on free play, and this cabinet charges."


def run(args: Namespace) -> int:
    backup = backups.read(args.file, SCHEMA, Blackjack)
    plan = Restore(backup, BookSet({}), as_last_run(args.state_dir).settings(), SCHEMA, Blackjack)
    if plan.would_turn_free_play_on and args.replace:
        plan = plan._replace(keeps_price=not _wants_free_play())
    print(f"{restoring.restore(plan, args.state_dir, SystemClock(), replace=args.replace)}.")
    if plan.keeps_price:
        print(f"{_FREE_PLAY} It goes on charging, at its own price.")
    if plan.wants_pin:
        print("A backup holds no PIN. The service menu will ask for a new one.")
    return 0


def _wants_free_play() -> bool:
    """Asks, if there is anyone to ask."""
    if not sys.stdin.isatty():
        return False
    print(f"{_FREE_PLAY} Turn free play on? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
