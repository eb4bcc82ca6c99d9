"""The board house's limits and the board's own rules, as KiCad's project files. Sizes are in mm."""

import json
from collections.abc import Iterable

from wiring.pcb.circuit import GROUND, Circuit
from wiring.pcb.files import NAME

TRACK, CLEARANCE = 0.25, 0.15
VIA, VIA_DRILL = 0.6, 0.3
ISOLATION = 4.0  # between any copper of the 12 V side and any of the Pi's
CELL_AREA = "under the cell"

# Each is within the cheapest two-layer service of the usual board houses.
_LIMITS = {
    "min_clearance": CLEARANCE,
    "min_track_width": 0.2,
    "min_connection": 0.15,
    "min_via_diameter": VIA,
    "min_via_annular_width": 0.15,
    "min_through_hole_diameter": VIA_DRILL,
    "min_hole_clearance": 0.3,
    "min_hole_to_hole": 0.5,
    "min_copper_edge_clearance": 0.5,
    "min_text_height": 1.0,
    "min_text_thickness": 0.15,
    "min_resolved_spokes": 1,  # each pad on a pour has a track too
}
# KiCad ignores these unless it is told otherwise.
_ALSO_CHECKED = ("missing_courtyard", "npth_inside_courtyard", "pth_inside_courtyard")

CUSTOM_RULES = f"""(version 1)

(rule "The 12 V side keeps away from the Pi's"
\t(condition "A.hasNetclass('Isolated') && !B.hasNetclass('Isolated')")
\t(constraint clearance (min {ISOLATION:g}mm)))

(rule "Only the cell's own ground runs under it"
\t(layer F.Cu)
\t(condition "A.intersectsArea('{CELL_AREA}') && A.NetName != '{GROUND}'")
\t(constraint disallow track))
"""


def project(isolated_nets: Iterable[str]) -> str:
    sizes = {
        "clearance": CLEARANCE,
        "track_width": TRACK,
        "via_diameter": VIA,
        "via_drill": VIA_DRILL,
        "wire_width": 6,
        "bus_width": 12,
    }
    settings = {
        "meta": {"filename": f"{NAME}.kicad_pro", "version": 3},
        "board": {
            "design_settings": {
                "meta": {"version": 2},
                "rules": _LIMITS,
                "rule_severities": dict.fromkeys(_ALSO_CHECKED, "error"),
            }
        },
        "net_settings": {
            "meta": {"version": 4},
            "classes": [
                {"name": "Default", "priority": 2**31 - 1, **sizes},
                {"name": "Isolated", "priority": 0, **sizes},
            ],
            "netclass_patterns": [
                {"netclass": "Isolated", "pattern": net} for net in sorted(isolated_nets)
            ],
        },
    }
    return json.dumps(settings, indent=2) + "\n"


def library_tables(circuit: Circuit) -> dict[str, str]:
    """Returns tables that name KiCad's own libraries, for a KiCad that has never been opened."""
    kinds = [component.kind for component in circuit.values()]
    symbols = {"power", *(kind.symbol.split(":")[0] for kind in kinds)}
    footprints = {kind.footprint.split(":")[0] for kind in kinds}
    return {
        "sym-lib-table": _table("sym", symbols, "${KICAD9_SYMBOL_DIR}", "kicad_sym"),
        "fp-lib-table": _table("fp", footprints, "${KICAD9_FOOTPRINT_DIR}", "pretty"),
    }


def _table(sort: str, names: set[str], folder: str, ending: str) -> str:
    rows = "".join(
        f'\t(lib (name "{name}") (type "KiCad") (uri "{folder}/{name}.{ending}"))\n'
        for name in sorted(names)
    )
    return f"({sort}_lib_table\n\t(version 7)\n{rows})\n"
