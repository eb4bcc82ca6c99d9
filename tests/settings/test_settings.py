import tomllib

import pytest

from cabinet.blackjack.game import SCHEMA
from cabinet.settings.file import to_toml
from tests.processes import ROOT

COIN_OP = "[coins]\nfree_play = false\nunits_per_credit = 2\n"


@pytest.fixture
def config(command, tmp_path):
    def run(text):
        (tmp_path / "c.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return command("config", "--config", tmp_path / "c.toml")

    return run


def test_config_prints_every_setting_and_reads_its_own_output(config):
    status, out, _ = config(COIN_OP + "bonus = [[4, 5]]\n[controls]\npreset = 'picade_hat'")
    assert status == 0 and out.count(" = ") == len(SCHEMA.keys)
    coins = tomllib.loads(out)["coins"]
    assert (coins["free_play"], coins["units_per_credit"], coins["acceptor"]) == (False, 2, "pulse")
    assert config(out)[1] == out


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + COIN_OP.replace("\n", "\r\n"),
        COIN_OP.replace("\n", "\r"),
        COIN_OP.replace(" ", "\N{NO-BREAK SPACE}"),
        "\n\n  " + COIN_OP.replace("\n", "  # why\n\n\t"),
        COIN_OP.upper() + 'Acceptor = "Pulse"',
        "coins.free_play = False\ncoins.units_per_credit = 2",
    ],
)
def test_files_as_people_save_them(config, text):
    assert config(text) == config(COIN_OP)


@pytest.mark.parametrize(
    "text, words",
    [
        (
            "[coins]\nfre_play = true",
            "line 2: unknown key coins.fre_play; did you mean coins.free_play",
        ),
        ("free_play = false", "line 1: unknown key free_play; did you mean coins.free_play"),
        ("[coin]\nmeter = true", "did you mean coins.meter"),
        ("[coins]\n\nfree_play = 'no'", 'line 3: coins.free_play must be true or false, not "no"'),
        (
            "[coins]\nfree_play = no",
            "line 2: not valid TOML: Invalid value; coins.free_play must be",
        ),
        ("[coins]\nunits_per_credit = true", "a whole number from 1 to 10000"),
        ("[sound]\nvolume = 1979-05-27", "a whole number from 0 to 100"),
        ("[display]\nreserve = nan", "milliseconds from 0.5 to 30"),
        ("[display]\nrotation = 45", "0, 90, 180 or 270"),
        ("[pins]\np2.up = 4", "line 2: GPIO 4 is used twice, by pins.p1.up and pins.p2.up"),
        ("[coins]\nmeter = true\n[pins]\nmeter = 16", "line 4: GPIO 16 is used twice"),
        ("[pins]\nservice = 3", "power button"),
        ("[coins]\nmeter = true\n[pins]\nservice = 14\nmeter = 2", "cannot drive GPIO 2"),
        ("[keys]\np1.up = 'a'", "key a is used twice"),
        ("[keys]\np1.up = [['a']]", "a list of key names"),
        ("[coins]\nacceptor = 'cctalk'", "needs coins.port"),
        ("[coins]\nbonus = [[4, 4]]", "more than the 4 credits"),
        ("[paddles]\np1 = 'arduino 1 a'", "needs arduino.port"),
        ("[sound]\nvolume = 1\nVolume = 2", "set twice"),
        (COIN_OP.encode("utf-16"), "save it as UTF-8"),
        ("#" * 70_000, "at most 64 KiB"),
        ("a = " + "[" * 9000, "nest"),
        ("a." * 20_000 + "a = 1", "nest"),
        ("x = {" + "a." * 20_000 + "a = 1}", "nest"),
        ('"#".' * 12_000 + "a = 1", "nest"),
        ("[" + "a." * 20_000 + "a]", "nest"),
        ("a = " + "9" * 9000, "not valid TOML"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_gets_one_clear_message(config, text, words):
    status, out, errors = config(text)
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert "c.toml: " in errors and words in errors


@pytest.mark.parametrize(
    "name",
    [
        "居酒屋\u3000はな",
        "Café\u202f! No\u00a01",
        "می\u200cخانه",
        "בר\u200f 7\u200e",
        "Bar 👨\u200d👩\u200d👧 \U0001faea",
    ],
)
@pytest.mark.parametrize("quote", ['"', "'"])
def test_a_name_is_kept_as_typed_and_reads_back(config, name, quote):
    status, out, _ = config(f"[operator]\nname\u00a0=\u3000{quote}{name}{quote}")
    assert status == 0 and tomllib.loads(out)["operator"]["name"] == name
    assert config(out)[1] == out


@pytest.mark.parametrize("escape", ["\\n", "\\u001b", "\\u2028", "\\u202e", "\\uffff"])
def test_a_name_cannot_break_a_line_or_work_a_terminal(config, escape):
    assert "on one line" in config(f'[operator]\nname = "a{escape}b"')[2]


@pytest.mark.parametrize(
    "line",
    [
        "meter = true # it's so" + "." * 70,
        "# " + "." * 70 + "\u2028oops",
        *(f"port = {quote}/dev/#{'.' * 70}{quote}" for quote in ('"', "'")),
        *(f"port = {quote}\n/dev/{'.' * 70}{quote}" for quote in ('"""', "'''")),
        'port = "\\"' + "." * 70 + '"',
    ],
    ids=lambda line: line[:16],
)
def test_dots_in_a_comment_or_a_string_are_no_nesting(config, line):
    assert config(f"[coins]\n{line}")[::2] == (0, "")


@pytest.mark.parametrize(
    "line",
    [
        "unit_value = 200000",  # 2,000 rupiah
        "unit_value = 200000000",  # 2,000,000 rials
        "units_per_credit = 200000\nbonus = [[1000000, 6]]",
        "units_per_meter_pulse = 100000",
        "cctalk_values = [[7, 500000]]",
    ],
)
def test_the_limits_have_room_for_every_currency(config, line):
    assert config(f"[coins]\n{line}")[::2] == (0, "")


def test_play_checks_the_settings_before_anything_starts(command, tmp_path, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    status, _, errors = command(
        "play", "--config", tmp_path / "none", "--state-dir", tmp_path / "s"
    )
    assert status == 2 and "none: cannot be read" in errors and not (tmp_path / "s").exists()


def test_the_example_and_the_manual_cover_every_setting():
    example = (ROOT / "systemd/cabinet.toml").read_text()
    assert example.endswith(to_toml(SCHEMA, SCHEMA.settings_from({}), as_example=True))
    manual = (ROOT / "docs/settings.md").read_text()
    for key in SCHEMA.keys:
        section, _, name = key.partition(".")
        is_map = section in ("pins", "keys", "usb", "arduino_pins")
        assert f"[{section}]" in manual and (is_map or f"`{name}`" in manual), key


def test_every_example_in_the_docs_works_as_it_is_pasted(command, tmp_path):
    pages = [*ROOT.glob("docs/*.md"), *ROOT.glob("wiring/*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    examples = [block.partition("```")[0] for block in text.split("```toml\n")[1:]]
    assert examples
    for example in examples:
        (path := tmp_path / "cabinet.toml").write_text(example, encoding="utf-8")
        status, _, errors = command("config", "--config", path, "--state-dir", tmp_path)
        assert (status, errors) == (0, ""), example
