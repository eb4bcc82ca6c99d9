"""What a cabinet has to come back from by itself."""

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import Cabinet, eventually, expect, throughout, within

_LONGER_THAN_THE_START_TIMEOUT = 100
_LONGER_THAN_THE_WATCHDOG = 25


def _resume_after(cabinet: Cabinet, signal: str, systemd_says: str) -> str:
    player.start_afresh(cabinet)
    player.sit_down(cabinet)
    prompt = player.deal(cabinet)
    cabinet.shell(f"kill -{signal} {cabinet.unit('MainPID')}")
    cabinet.wait_for("ready")
    again = cabinet.wait_for("prompt")
    expect(player.same_prompt(prompt, again), f"{prompt} came back as {again}")
    cabinet.shell(f"journalctl -b -u cabinet | grep \"Failed with result '{systemd_says}'\"")
    player.see_game(cabinet, f"after-{signal.lower()}")
    player.press(cabinet, "p1.fire")
    cabinet.wait_for("round")
    return f"restarted for '{systemd_says}', and finished the hand {prompt['cards']}"


def kill_9(cabinet: Cabinet) -> str:
    return _resume_after(cabinet, "KILL", "signal")


def hang(cabinet: Cabinet) -> str:
    return _resume_after(cabinet, "STOP", "watchdog")


def stop(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    player.sit_down(cabinet)
    cabinet.shell("systemctl stop cabinet")
    asked, gone = (
        int(cabinet.unit(f"{moment}TimestampMonotonic"))
        for moment in ("ActiveExit", "InactiveEnter")
    )
    seconds = (gone - asked) / 1e6
    # If it outstayed its unit's TimeoutStopSec=, the result would be "timeout".
    ending = cabinet.unit("Result"), cabinet.unit("ExecMainCode"), cabinet.unit("ExecMainStatus")
    expect(ending == ("success", "1", "0"), f"it did not exit 0: {ending}")
    return f"exit 0 in {seconds:.2f} s"


def journal(cabinet: Cabinet) -> str:
    boot = cabinet.shell("cat /proc/sys/kernel/random/boot_id").replace("-", "")
    find = f"journalctl _BOOT_ID={boot} -t last-words | grep farewell"
    cabinet.shell("systemd-cat -t last-words echo farewell")
    eventually(lambda: cabinet.try_shell(find)[0] == 0, "a line to reach the journal", 30)
    cabinet.shell("journalctl --sync")
    cabinet.cut_power()
    cabinet.power_on()
    cabinet.shell(find)
    return "a line from before a power cut is there after it"


def tv_on_late(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    cabinet.reboot("virtual.tv=off")
    status = eventually(lambda: cabinet.unit("StatusText"), "word that it is waiting")
    throughout(
        _LONGER_THAN_THE_START_TIMEOUT,
        lambda: cabinet.unit("ActiveState") == "activating",
        "it did not wait for the display",
    )
    cabinet.tv(on=True)
    cabinet.wait_for("ready")
    player.see_game(cabinet, "tv-on-late")
    expect(cabinet.unit("NRestarts") == "0", "waiting counted as a failure")
    return f"waited {_LONGER_THAN_THE_START_TIMEOUT} s with no restart, saying: {status}"


def tv_off_in_play(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    player.sit_down(cabinet)
    prompt = player.deal(cabinet)
    pid = cabinet.unit("MainPID")
    cabinet.tv(on=False)
    throughout(
        _LONGER_THAN_THE_WATCHDOG,
        lambda: cabinet.unit("MainPID") == pid,
        "the game was restarted in the dark",
    )
    player.pay(cabinet)
    cabinet.tv(on=True)
    player.see_game(cabinet, "tv-on-again")
    before = cabinet.picture()

    def is_finished() -> bool:
        return cabinet.picture() != before and cabinet.audit()["rounds"] > rounds

    def finish() -> bool | None:
        player.press(cabinet, "p1.fire")
        return within(2, is_finished)

    rounds = cabinet.audit()["rounds"]
    eventually(finish, "play to go on", 90)
    expect(cabinet.unit("MainPID") == pid, "the game was restarted")
    return f"took a coin in the dark, then finished the hand {prompt['cards']} with no restart"


def broken_settings(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    player.pay(cabinet)
    cabinet.shell("systemctl stop cabinet")
    player.write_settings(cabinet, "[sound]\r\nvolume = loud\r\n")
    cabinet.new_events()
    player.start(cabinet)
    player.see_game(cabinet, "broken-settings")
    player.press(cabinet, "p1.fire")
    player.press(cabinet, "p1.fire")
    cabinet.wait_for("prompt", ask="bet")
    expect(cabinet.audit()["credits"] == 0, "the game was free")
    return f"still coin-op, showing: {cabinet.notice('line 2')}"
