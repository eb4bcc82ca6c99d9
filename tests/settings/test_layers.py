"""The file, the menu's changes and the last good file, across restarts of an appliance."""

import json
import tomllib

import pytest

from cabinet.blackjack.game import SCHEMA
from cabinet.commands.load_settings import load, load_to_play
from cabinet.frame.controls import Control as C
from cabinet.settings.layers import LAST_GOOD_FILE, MENU_FILE, Kept, restored_menu
from cabinet.settings.layers import load as load_layers
from cabinet.store.disk import copies
from cabinet.store.disk.copies import MAIN, SECOND
from cabinet.store.salvage.recovery import recover
from cabinet.store.store import Store
from tests.games import go_to_menu_item
from tests.rig import pulses

COIN_OP = "[coins]\nfree_play = false\nunits_per_credit = 2\n"


class Appliance:
    def __init__(self, folder):
        self.folder, self.file = folder, folder / "cabinet.toml"

    def boot(self, text):
        self.file.unlink(missing_ok=True)
        if text is not None:
            self.file.write_bytes(text if isinstance(text, bytes) else text.encode())
        self.layers, _ = load_to_play(self.file, self.folder, appliance=True)
        self._keep()
        return self.layers.settings()

    def menu(self, changes):
        self.layers.change(changes)
        self._keep()

    def _keep(self):
        store = Store(self.folder, lambda message: None)
        store.start(self.layers.files(appliance=True))
        store.close()


def test_the_later_of_the_file_and_the_menu_wins(tmp_path):
    cabinet = Appliance(tmp_path)
    cabinet.boot("[sound]\nvolume = 20")
    cabinet.menu({"sound.volume": 30, "display.margin": 2})
    assert cabinet.boot("[sound]\nvolume = 20\n# edited elsewhere").sound.volume == 30
    edited = cabinet.boot("[sound]\nvolume = 50")
    assert (edited.sound.volume, edited.display.margin) == (50, 2)
    assert cabinet.boot("[sound]\nvolume = 20").sound.volume == 20


def test_a_line_that_is_uncommented_with_its_default_value_wins(tmp_path):
    cabinet = Appliance(tmp_path)
    cabinet.boot("[coins]\n#free_play = true\n#units_per_credit = 1")
    cabinet.menu({"coins.free_play": False, "coins.units_per_credit": 2, "sound.volume": 5})
    text = "[coins]\nfree_play = true\nunits_per_credit = 1"
    settings = cabinet.boot(text)
    assert (settings.coins.free_play, settings.coins.units_per_credit) == (True, 1)
    assert settings.sound.volume == 5
    cabinet.menu({"coins.units_per_credit": 3})
    assert cabinet.boot(text + "\n# edited elsewhere").coins.units_per_credit == 3


PRICED = """[sound]
volume = 5
[coins]
free_play = false
currency = "USD"
unit_value = 5
units_per_credit = 4
bonus = [[8, 3]]
acceptor = "dg600f"
port = "/dev/acceptor"
"""


@pytest.mark.parametrize("lines_left", range(10))
def test_wherever_the_file_is_cut_off_the_price_holds_with_a_notice(tmp_path, lines_left):
    cabinet = Appliance(tmp_path)
    whole = cabinet.boot(PRICED).coins
    for _ in range(2):
        settings = cabinet.boot("".join(PRICED.splitlines(keepends=True)[:lines_left]))
        assert settings.coins == whole and cabinet.layers.warnings
        assert settings.sound.volume == (5 if lines_left > 1 else 70)
    assert cabinet.boot(PRICED).coins == whole and not cabinet.layers.warnings


def test_the_file_ends_a_held_price_even_with_the_default(tmp_path):
    cabinet = Appliance(tmp_path)
    cabinet.boot(COIN_OP)
    cabinet.boot("[coins]\nfree_play = false")
    assert cabinet.boot(COIN_OP.replace("2", "1")).coins.units_per_credit == 1
    assert not cabinet.layers.warnings


def test_the_menu_ends_a_held_price_and_its_notice(rig):
    rig(COIN_OP, appliance=True)
    game = rig("[coins]\nfree_play = false", appliance=True)
    assert "coins.units_per_credit has gone" in game.notices()
    game.tap(C.SERVICE)
    go_to_menu_item(game, "A GAME COSTS")
    game.tap(C.P1_LEFT)
    assert game.notices() == ""
    game = rig("[coins]\nfree_play = false", appliance=True)
    assert (game.notices(), game.machine.settings.coins.units_per_credit) == ("", 1)


def test_a_menu_price_outlasts_the_line_that_it_replaced(tmp_path):
    cabinet = Appliance(tmp_path)
    cabinet.boot(COIN_OP)
    cabinet.menu({"coins.units_per_credit": 3})
    assert cabinet.boot("[coins]\nfree_play = false").coins.units_per_credit == 3


def test_a_port_is_not_held_for_an_acceptor_that_has_none(tmp_path):
    cabinet = Appliance(tmp_path)
    cabinet.boot('[coins]\nacceptor = "cctalk"\nport = "/dev/acceptor"')
    assert cabinet.boot('[coins]\nacceptor = "pulse"').coins.port == ""
    assert not cabinet.layers.warnings


def started_on(tmp_path, menu, text=""):
    """Returns the settings after two starts, of which the first finds this menu file."""
    (file := tmp_path / "cabinet.toml").write_text(text)
    files = {MENU_FILE: menu, LAST_GOOD_FILE: text}
    for _ in range(2):
        layers = load_layers(SCHEMA, file, Kept(files), guards_price=True)
        assert not layers.warnings
        files = layers.files(appliance=True)
    return layers.settings()


def in_format_1(changes, **more):
    changes = {key: {"value": value, "file": file} for key, (value, file) in changes.items()}
    return json.dumps({"format": 1, "changes": changes, **more})


@pytest.mark.parametrize(
    "text, chosen, in_file", [("", 10, 0), ("hands = 0", 10, 0), ("hands = 10", 0, 10)]
)
def test_the_menu_file_of_release_1_1_keeps_its_changes(tmp_path, text, chosen, in_file):
    menu = in_format_1(
        {
            "game.hands": (chosen, in_file),
            "keys.coin": (["8", "5", "6", "7"], ["5", "6", "7"]),
            "coins.free_play": (False, True),
        }
    )
    settings = started_on(tmp_path, menu, f"[game]\n{text}")
    assert (settings.values["game.hands"], settings.coins.free_play) == (chosen, False)
    assert settings.keys["coin"] == ("8", "5", "6", "7")
    assert settings.default_coin_keys == {"5", "6", "7"}


def test_a_restore_that_release_1_1_left_pending_lands_under_a_later_one(tmp_path):
    older = {"operator.pin": "4821", "game.hands": 0, "coins.free_play": False, "sound.volume": 5}
    menu = in_format_1({}, restored=older)
    for each, volume in ((menu, 5), (restored_menu({"sound.volume": 9}, menu), 9)):
        settings = started_on(tmp_path, each)
        assert (settings.operator.pin, settings.sound.volume) == ("4821", volume)
        assert (settings.values["game.hands"], settings.coins.free_play) == ("auto", False)


def test_a_restore_leaves_alone_the_keys_that_it_does_not_name(tmp_path):
    present = in_format_1({"operator.pin": ("4821", ""), "display.margin": (3, 0)})
    menu = restored_menu({"display.margin": 0, "sound.volume": 70, "game.hands": 0}, present)
    menu = restored_menu({"operator.name": "DEN"}, menu)
    settings = started_on(tmp_path, menu, COIN_OP + "[sound]\nvolume = 5")
    assert (settings.operator.pin, settings.coins.units_per_credit) == ("4821", 2)
    assert (settings.display.margin, settings.sound.volume) == (0, 70)
    assert (settings.values["game.hands"], settings.operator.name) == (0, "DEN")


@pytest.mark.parametrize("present, free_play", [(None, True), ('{"chan', False)])
def test_a_restore_over_a_damaged_menu_file_gives_no_games_away(tmp_path, present, free_play):
    settings = started_on(tmp_path, restored_menu({"sound.volume": 9}, present))
    assert (settings.coins.free_play, settings.sound.volume) == (free_play, 9)


def test_a_file_that_clashes_with_the_menu_wins_and_says_so(tmp_path):
    cabinet = Appliance(tmp_path)
    cabinet.boot("")
    cabinet.menu({"pins.p1.up": 14, "coins.free_play": False})
    settings = cabinet.boot("[pins]\np2.up = 14")
    assert (settings.pins["p1.up"], settings.pins["p2.up"], settings.coins.free_play) == (
        4,
        14,
        False,
    )
    assert "overrules" in cabinet.layers.warnings[0]


@pytest.mark.parametrize("broken", ["[coins]\nfree_play = true\noops", None, "", "[coins]\n"])
def test_broken_missing_or_emptied_settings_never_become_free_play(tmp_path, broken):
    cabinet = Appliance(tmp_path)
    cabinet.boot(COIN_OP)
    for _ in range(2):
        coins = cabinet.boot(broken).coins
        assert (coins.free_play, coins.units_per_credit) == (False, 2) and cabinet.layers.warnings
    assert cabinet.boot("[coins]\nfree_play = true").coins.free_play


@pytest.mark.parametrize("last_good", [None, "[sound]\nvolume = 5"])
def test_a_broken_file_that_asks_for_coins_gets_them(tmp_path, last_good):
    cabinet = Appliance(tmp_path)
    if last_good:
        cabinet.boot(last_good)
    for _ in range(2):
        assert not cabinet.boot("[coins]\nfree_play = flase").coins.free_play
    assert cabinet.boot("#free_play = false\noops").coins.free_play


def test_damaged_menu_settings_with_no_copy_are_kept_and_do_not_give_games_away(rig, tmp_path):
    (tmp_path / "state").mkdir()
    (tmp_path / "state/menu-settings.json").write_text('{"changes": {"coins.fr')
    assert "set them again" in rig().notices()
    game = rig()
    assert not game.machine.settings.coins.free_play and game.notices() == ""
    assert (game.state / "menu-settings.json.damaged-1").read_text() == '{"changes": {"coins.fr'


@pytest.mark.parametrize("odd", [{"value": 1, "file": 0}, None, {"value": 1}])
@pytest.mark.parametrize("key", ["sound.bass", "display.margin"])
def test_one_bad_key_among_the_menus_costs_only_that_key(tmp_path, key, odd):
    odd = odd and odd | {"value": 99}
    changes = {key: odd, "pins.p1.up": {"value": 14, "file": 4}}
    (tmp_path / "menu-settings.json").write_text(json.dumps({"format": 1, "changes": changes}))
    layers = load(None, tmp_path)
    assert (list(layers.menu), layers.settings().coins.free_play) == (["pins.p1.up"], True)
    assert key in layers.warnings[0]


@pytest.mark.parametrize(
    "unreadable",
    [COIN_OP.encode("utf-16"), COIN_OP.encode("utf-32"), b"#" * 70_000],
    ids=["utf-16", "utf-32", "too big"],
)
def test_no_free_game_from_a_file_that_cannot_be_read(tmp_path, unreadable):
    cabinet = Appliance(tmp_path)
    assert cabinet.boot("").coins.free_play
    assert not cabinet.boot(unreadable).coins.free_play


@pytest.mark.parametrize("cut_to", ["", "[sound]\nvolume = 5\n[coins]\n"])
def test_an_emptied_file_keeps_its_price_when_coin_op_is_the_menus(tmp_path, command, cut_to):
    cabinet = Appliance(tmp_path)
    cabinet.boot("[sound]\nvolume = 5\n[coins]\nunits_per_credit = 4")
    cabinet.menu({"coins.free_play": False})
    for _ in range(2):
        coins = cabinet.boot(cut_to).coins
        assert (coins.free_play, coins.units_per_credit) == (False, 4)
    _, out, errors = command("config", "--config", cabinet.file, "--state-dir", tmp_path)
    assert tomllib.loads(out)["coins"]["units_per_credit"] == 4 and "last good" in errors
    assert cabinet.boot("[coins]\nunits_per_credit = 3").coins.units_per_credit == 3


def test_config_agrees_with_a_game_that_is_not_an_appliance_too(rig, command):
    rig(COIN_OP)
    game = rig("")
    out = command("config", "--config", game.config, "--state-dir", game.state)[1]
    assert tomllib.loads(out)["coins"]["free_play"] is game.machine.settings.coins.free_play is True


@pytest.mark.parametrize("free_play", [True, False])
@pytest.mark.parametrize("lost", ["menu-*", "last-good-*", "cabinet.db", "cabinet-copy.db", "*.db"])
def test_the_menus_changes_outlast_any_one_file_or_both_databases(tmp_path, free_play, lost):
    cabinet = Appliance(tmp_path)
    cabinet.boot("")
    cabinet.menu({"sound.volume": 30, "coins.free_play": free_play, "coins.units_per_credit": 3})
    assert [path.unlink() for path in list(tmp_path.glob(lost))]
    for _ in range(2):
        settings = cabinet.boot("")
        assert (settings.sound.volume, settings.coins.free_play) == (30, free_play)
        assert settings.coins.units_per_credit == 3


def test_a_start_works_the_state_folder_out_once(rig, monkeypatch):
    rig(COIN_OP).stop()
    readings, read = [], copies.read
    monkeypatch.setattr(copies, "read", lambda files: readings.append(files) or read(files))
    rig(COIN_OP)
    assert len(readings) == len([MAIN, SECOND])


def test_a_state_folder_that_has_changed_since_it_was_read_is_read_again(rig):
    pulses(game := rig(COIN_OP), 1)
    earlier = recover(game.state)
    pulses(game, 1)
    assert recover(game.state, earlier).contents.get("books/lifetime")["coins"] == 2


def test_the_file_can_undo_the_wizard_once(tmp_path):
    cabinet, forget = Appliance(tmp_path), "[controls]\nforget_wiring = 1"
    cabinet.boot("")
    cabinet.menu({"pins.service": 14, "controls.sticks": 1, "coins.free_play": False})
    settings = cabinet.boot(forget)
    assert (settings.pins["service"], settings.controls.sticks) == (2, 3)
    assert not settings.coins.free_play
    cabinet.menu({"pins.service": 15})
    for text in (forget, "", forget):
        assert cabinet.boot(text).pins["service"] == 15


def test_the_appliance_shows_the_line_and_the_cause(rig):
    rig(COIN_OP, appliance=True)
    game = rig(COIN_OP + "volume = 3", appliance=True)
    assert game.notices().startswith("cabinet.toml: line 4: unknown key coins.volume")
    assert not game.machine.settings.coins.free_play
