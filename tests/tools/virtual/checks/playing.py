"""From power to a round, as the unit's own user."""

from tests.tools.virtual import player
from tests.tools.virtual.cabinet import Cabinet, eventually, expect


def boot_to_title(cabinet: Cabinet) -> str:
    player.clear(cabinet)
    cabinet.reboot()
    cabinet.wait_for("ready")
    player.see_game(cabinet, "title")
    eventually(lambda: cabinet.unit("ActiveState") == "active", "the unit to be ready", 30)
    pid = cabinet.unit("MainPID")
    user = cabinet.shell(f"ps -o user= -p {pid}")
    expect(user == "cabinet", f"the game runs as {user}")
    held = cabinet.shell(f"ls -l /proc/{pid}/fd; grep -o '_lgpio.*so' /proc/{pid}/maps")
    for name in ("/dev/dri/card0", "/dev/gpiochip0", "_lgpio", "/dev/tty1"):
        expect(name in held, f"the game does not have {name} open")
    expect(cabinet.try_shell("systemctl is-active getty@tty1")[0], "tty1 has a login prompt")
    expect(cabinet.unit("NRestarts") == "0", "the game needed a restart")
    watchdog = cabinet.shell("cat /sys/class/watchdog/watchdog0/state")
    expect(watchdog == "active", f"the hardware watchdog is {watchdog}")
    seconds = cabinet.shell("cat /sys/class/watchdog/watchdog0/timeout")
    expect(seconds == "60", f"the hardware watchdog waits {seconds} s")
    score = cabinet.expect_sandbox()
    return f"as {user}, on kmsdrm and lgpio, with no login. {score}"


def coin_and_round(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    return play_a_first_round(cabinet)


def play_a_first_round(cabinet: Cabinet) -> str:
    """Pays and plays a round, from the title of a cabinet that has taken nothing yet."""
    player.sit_down(cabinet)
    player.see_game(cabinet, "bet")
    player.deal(cabinet)
    player.see_game(cabinet, "turn")
    player.press(cabinet, "p1.up")
    player.press(cabinet, "p1.fire")
    if (played := cabinet.wait_for("prompt", "round"))["event"] == "prompt":
        player.press(cabinet, "p1.down")
        player.press(cabinet, "p1.fire")
        played = cabinet.wait_for("round")
    expect(played["seats"][0]["actions"][0] == "HIT", f"up did not hit: {played}")
    cabinet.wait_for("prompt", ask="bet")
    player.see_game(cabinet, "result")
    books = cabinet.audit()
    found = (books["coin_units"], books["credits"], books["rounds"], books["balanced"])
    expect(found == (1, 0, int(played["id"]), True), f"the books say {books}")
    return str(played["result"])


def doctor(cabinet: Cabinet) -> str:
    player.start_afresh(cabinet)
    cabinet.shell("runuser -u cabinet cabinet doctor")
    status, said = cabinet.try_shell("runuser -u nobody cabinet doctor")
    expect(status == 1 and "gpio group" in said, f"a user with no groups was told:\n{said}")
    return "no fault as the unit's user while the game runs; a user with no groups has faults"
