"""`cabinet report`: print one page, or CSV, on all the exports in a folder."""

import sys
from argparse import Namespace

from cabinet.errors import CabinetError
from cabinet.route import folders
from cabinet.route.formats.catalogue import Catalogue
from cabinet.route.formats.checked_file import left_out
from cabinet.route.report import gathering, page, sheet


def run(args: Namespace) -> int:
    with folders.blaming(args.folder, "read"):
        route = gathering.gather(Catalogue(args.folder))
    trouble = left_out(route.left_out)
    if not route.cabinets:
        advice = trouble or "`cabinet export` writes them"
        raise CabinetError(f"{args.folder}: it has no exports that can be read. {advice}")
    if trouble:
        print(f"cabinet: {trouble}", file=sys.stderr)
    sys.stdout.write((sheet if args.csv else page).render(route))
    return 0
