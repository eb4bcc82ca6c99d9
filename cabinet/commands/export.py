"""`cabinet export`: add the books to a folder, and bring the report there up to date."""

import sys
from argparse import Namespace

from cabinet.commands.open_cabinet import open_cabinet
from cabinet.route import exporting, folders


def run(args: Namespace) -> int:
    source = open_cabinet(args.config, args.state_dir)
    with folders.blaming(args.folder, "written"):
        folders.make(args.folder)
        done, trouble = exporting.export(source, args.folder)
    print(f"{done}.")
    if trouble:
        print(f"cabinet: {trouble}", file=sys.stderr)
    return 0
