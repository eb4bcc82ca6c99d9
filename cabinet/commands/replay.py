"""`cabinet replay`: play recorded rounds, and say whether they come out as recorded."""

import json
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from cabinet.blackjack.replay import UnplayableError, replay
from cabinet.blackjack.rules.recorded import FormatError, Recorded, parse_round
from cabinet.errors import CabinetError
from cabinet.files import read_text
from cabinet.machine.machine import Machine

MAX_BYTES = 32 * 1024 * 1024
MAX_LINE = 16 * 1024
MAX_DEPTH = 32


def run(args: Namespace) -> int:
    path = None if args.file == "-" else Path(args.file)
    name = path or "standard input"
    text = read_text(path, MAX_BYTES).replace("\r\n", "\n").replace("\r", "\n")
    # Nothing is printed for a bad file. Parsing twice keeps only one round in memory at a time.
    for number, line in _filled_lines(text):
        _parse(line, f"{name}: line {number}")
    status = 0
    for number, line in _filled_lines(text):
        record, recorded = _parse(line, f"{name}: line {number}")
        expected = record.pop("result", None)
        record.pop("error", None)
        try:
            record["result"] = replay(recorded, _photographer(args.screenshots, number, record))
            agrees = expected is None or _comparable(expected) == _comparable(record["result"])
            fault = "" if agrees else "the result differs from the one recorded"
        except UnplayableError as error:
            fault = record["error"] = str(error)
        print(json.dumps(record, separators=(",", ":")))
        if fault:
            print(f"cabinet: {name}: line {number}: {fault}", file=sys.stderr)
            status = 1
    return status


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that is not blank, with its number."""
    number, counted_to = 1, 0
    for line in re.finditer(r"\S.*", text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.end()
        yield number, line[0]


def _parse(line: str, where: str) -> tuple[dict[str, Any], Recorded]:
    if len(line) > MAX_LINE:
        raise CabinetError(f"{where}: a round must be at most {MAX_LINE >> 10} KiB")
    try:
        record = json.loads(line)
        _comparable(record)
        return record, parse_round(record)
    except FormatError as error:
        raise CabinetError(f"{where}: {error}") from None
    except RecursionError:
        raise CabinetError(f"{where}: a round must nest at most {MAX_DEPTH} deep") from None
    except ValueError as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "a number is too long"
        raise CabinetError(f"{where}: not JSON ({cause}); each line must be one round") from None


def _comparable(value: Any, depth: int = 0) -> Any:
    """Returns a result in a form that ignores letter case and the order of seats."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        fields = {key: _comparable(each, depth + 1) for key, each in value.items()}
        if isinstance(fields.get("seats"), list):
            fields["seats"].sort(key=lambda seat: json.dumps(seat, sort_keys=True))
        return fields
    if isinstance(value, list):
        return [_comparable(each, depth + 1) for each in value]
    return value.strip().upper() if isinstance(value, str) else value


def _photographer(
    folder: Path | None, number: int, record: dict[str, Any]
) -> Callable[[Machine[Any]], None] | None:
    if folder is None:
        return None
    from cabinet.graphics.screenshot import save_screenshot

    label = re.sub(r"[^A-Za-z0-9_-]+", "_", str(record.get("id", "round")))[:60]
    return lambda machine: save_screenshot(machine.draw, folder / f"{number:05}-{label}.png")
