"""`cabinet backup`: write all that the cabinet holds to one checked file."""

from argparse import Namespace
from pathlib import Path

from cabinet.blackjack.game import SCHEMA
from cabinet.commands.open_cabinet import open_cabinet
from cabinet.errors import CabinetError
from cabinet.route import backing_up, folders
from cabinet.route.formats.catalogue import BACKUP


def run(args: Namespace) -> int:
    source = open_cabinet(args.config, args.state_dir)
    with folders.blaming(args.file, "written"):
        path: Path = args.file.resolve()
        if path.exists() and not path.is_file():
            raise CabinetError(f"{args.file}: it is not a file; name one to write")
        is_private = path.parent == args.state_dir.resolve() and path.suffix != f".{BACKUP}"
        if (is_private and path.exists()) or (args.config and path == args.config.resolve()):
            raise CabinetError(f"{args.file}: it is one of the cabinet's own files; name another")
        label = backing_up.write(source, SCHEMA, path)
    print(f"The backup of {label.title} is made.")
    return 0
