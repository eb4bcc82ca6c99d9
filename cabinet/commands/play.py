"""`cabinet play`: run the game until it is told to stop."""

import signal
import sys
import threading
from argparse import Namespace
from functools import partial

from cabinet.blackjack.game import Blackjack
from cabinet.commands.diagnosis.exceptions import status_for
from cabinet.commands.diagnosis.first_picture import FirstPicture
from cabinet.commands.load_settings import load_to_play
from cabinet.devices.notify import Notifier
from cabinet.errors import CabinetError
from cabinet.frame.inputs import FrameTiming

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


def run(args: Namespace) -> int:
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(0))  # while there is nothing to close
    stop = threading.Event()
    casualties: list[threading.ExceptHookArgs] = []

    def on_thread_death(death: threading.ExceptHookArgs) -> None:
        """Stops the game, which would look well without it, so that systemd starts it afresh."""
        casualties.append(death)
        stop.set()
        threading.__excepthook__(death)

    threading.excepthook = on_thread_death
    # Absolute, because importing lgpio moves the working directory.
    config = args.config and args.config.absolute()
    stored = load_to_play(args.config, args.state_dir, appliance=args.appliance)
    log = args.log and args.log.absolute()

    def examine() -> tuple[str, ...]:
        from cabinet.commands.doctor import for_the_menu  # only now, to keep the start quick

        return for_the_menu(config, args.state_dir)

    def bug_report(timing: FrameTiming, sound: str) -> str:
        from cabinet.commands.doctor.bug_report import for_the_drive

        return for_the_drive(config, args.state_dir, timing, sound)

    # Imported only now, so that a stop or a bad file does not wait for pygame to load.
    from cabinet.app.cabinet import Cabinet
    from cabinet.app.startup import Options
    from cabinet.devices.gpio.chip import open_pin_factory
    from cabinet.devices.video.display import Display
    from cabinet.timing import realtime
    from cabinet.timing.clock import Clock

    flags: dict[str, object] = {"game.rules": args.rules} if args.rules else {}
    if args.windowed:
        flags["display.fullscreen"] = False
    # A seed promises the same game again, which a table left from last time would spoil.
    resume = args.seed is None or args.state_dir_given
    options = Options(
        *(args.state_dir, Clock(), Display(), open_pin_factory),
        flags=flags,
        seed=args.seed,
        log=log,
        appliance=args.appliance,
        resume=resume,
        doctor=examine,
        bug_report=bug_report,
    )
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda *_: stop.set())
    reload = partial(load_to_play, config, args.state_dir, appliance=args.appliance)
    cabinet = Cabinet(Blackjack, options, stored, reload)
    first_picture = FirstPicture(args.state_dir)
    realtime.prepare()
    try:
        while cabinet.work.is_running and not stop.is_set():
            cabinet.frame()
            if first_picture.is_awaited:
                first_picture.after_a_frame(cabinet.work.has_picture, options.clock.now())
    except CabinetError:
        raise
    except Exception:
        cabinet.parts.store.has_crashed = True
        raise
    finally:
        cabinet.parts.store.has_crashed |= bool(casualties)
        cabinet.close()
    if casualties:
        _tell_of(casualties[0])
    return 1 if casualties else 0


def _tell_of(death: threading.ExceptHookArgs) -> None:
    Notifier().status(status_for(death.exc_value or death.exc_type()))
    name = death.thread.name if death.thread else "a thread"
    print(f"cabinet: stopped, because a thread died: {name}", file=sys.stderr)
