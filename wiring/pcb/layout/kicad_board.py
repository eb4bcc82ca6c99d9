"""Puts parts, copper and words on a board through KiCad's pcbnew module."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import pcbnew

from wiring.pcb import rules
from wiring.pcb.circuit import Component
from wiring.pcb.files import REVISION, TITLE
from wiring.pcb.layout.plan import OUTLINE, PAGE_CORNER, Legend, Spot
from wiring.pcb.layout.shapes import BOTH, Box, Track, Via
from wiring.pcb.netlist import Netlist

_COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
_CORNER_RADIUS = 3
_STITCH_PITCH = 3.175


def _size(mm: float) -> int:
    return round(mm * 1e6)


def _vector(size: complex) -> Any:
    return pcbnew.VECTOR2I(_size(size.real), _size(size.imag))


def _point(at: complex) -> Any:
    return _vector(at + PAGE_CORNER)


def _place(point: Any) -> complex:
    return complex(point.x, point.y) / 1e6 - PAGE_CORNER


class KicadBoard:
    def __init__(self, path: Path) -> None:
        # The same identities each time keep a small change a small difference.
        pcbnew.KIID.SeedGenerator(1)
        self._path = str(path)
        self._board = pcbnew.CreateEmptyBoard()
        self._board.GetTitleBlock().SetTitle(TITLE)
        self._board.GetTitleBlock().SetRevision(str(REVISION))
        self._board.GetDesignSettings().SetAuxOrigin(_point(complex(0, OUTLINE.bottom)))
        self._outline()

    def add_part(self, component: Component, spot: Spot, netlist: Netlist, libraries: Path) -> None:
        kind = component.kind
        library, name = kind.footprint.split(":")
        part = pcbnew.FootprintLoad(str(libraries / f"{library}.pretty"), name)
        self._board.Add(part)
        part.SetFPIDAsString(kind.footprint)
        part.SetPath(pcbnew.KIID_PATH(netlist.paths[component.reference]))
        part.SetReference(component.reference)
        part.SetValue(kind.value)
        for field, words in (("Maker", kind.maker), ("MPN", kind.number)):
            part.SetField(field, words)
            part.GetFieldByName(field).SetVisible(False)
        self._caption(part)
        if spot.underside:
            part.Flip(part.GetPosition(), pcbnew.FLIP_DIRECTION_TOP_BOTTOM)
        part.SetOrientationDegrees(spot.angle)
        part.SetPosition(_point(spot.at))
        for pad in part.Pads():
            if pad.GetNumber():
                pad.SetNet(self._net(netlist.nets[component.reference, int(pad.GetNumber())]))

    def pads(self) -> Iterator[tuple[Box, Sequence[int], str]]:
        """Yields the shape, layers and net of each pad that has a net."""
        for part in sorted(self._board.GetFootprints(), key=lambda part: part.GetReference()):
            for pad in (pad for pad in part.Pads() if pad.GetNumber()):
                bounds = pad.GetBoundingBox()
                if pad.GetShape() == pcbnew.PAD_SHAPE_CIRCLE:
                    radius = pad.GetSizeX() / 2e6
                else:
                    rounded = pad.GetShape() == pcbnew.PAD_SHAPE_ROUNDRECT
                    radius = pad.GetRoundRectCornerRadius(pcbnew.F_Cu) / 1e6 if rounded else 0
                inset = complex(radius, radius)
                corners = _place(bounds.GetOrigin()) + inset, _place(bounds.GetEnd()) - inset
                layers = [layer for layer in BOTH if pad.IsOnLayer(_COPPER[layer])]
                yield Box.around(*corners, radius=radius), layers, pad.GetNetname()

    def add_track(self, track: Track) -> None:
        item = pcbnew.PCB_TRACK(self._board)
        item.SetStart(_point(track.start))
        item.SetEnd(_point(track.end))
        item.SetWidth(_size(track.width))
        item.SetLayer(_COPPER[track.layer])
        item.SetNet(self._net(track.net))
        self._board.Add(item)

    def add_via(self, via: Via) -> None:
        item = pcbnew.PCB_VIA(self._board)
        item.SetPosition(_point(via.at))
        item.SetWidth(_size(rules.VIA))
        item.SetDrill(_size(rules.VIA_DRILL))
        item.SetNet(self._net(via.net))
        self._board.Add(item)

    def add_legend(self, legend: Legend) -> None:
        text = pcbnew.PCB_TEXT(self._board)
        text.SetText(legend.words)
        text.SetPosition(_point(legend.at))
        text.SetLayer(pcbnew.B_SilkS if legend.underside else pcbnew.F_SilkS)
        text.SetMirrored(legend.underside)
        text.SetTextSize(_vector(legend.size * (0.9 + 1j)))
        text.SetTextThickness(_size(legend.size * 0.15))
        text.SetTextAngleDegrees(legend.angle)
        if legend.from_left:
            text.SetHorizJustify(pcbnew.GR_TEXT_H_ALIGN_LEFT)
        self._board.Add(text)

    def keep_out(
        self, name: str, corners: Sequence[complex], layers: Sequence[int], *, tracks: bool = True
    ) -> None:
        """Forbids vias and pours in an area, and tracks too unless told otherwise."""
        zone = self._zone(name, corners, layers)
        zone.SetIsRuleArea(True)
        zone.SetDoNotAllowVias(True)
        zone.SetDoNotAllowCopperPour(True)
        zone.SetDoNotAllowTracks(tracks)
        zone.SetDoNotAllowPads(False)
        zone.SetDoNotAllowFootprints(False)

    def pour(self, net: str, area: Box) -> None:
        zone = self._zone(net, area.corners(), BOTH)
        zone.SetNet(self._net(net))
        zone.SetLocalClearance(_size(0.25))
        zone.SetMinThickness(_size(0.25))
        zone.SetThermalReliefGap(_size(0.35))
        zone.SetThermalReliefSpokeWidth(_size(0.4))

    def fill(self) -> None:
        # Pours keep to the project's rules only on a board that was loaded with them.
        self.save()
        self._board = pcbnew.LoadBoard(self._path)
        pcbnew.ZONE_FILLER(self._board).Fill(self._board.Zones())

    def stitches(self) -> Iterator[Via]:
        """Yields vias on a grid, wherever a pour has room for one on both layers."""
        obstacles = [box for box, _, _ in self.pads()] + [
            Box.around(_place(each.GetPosition()), radius=rules.VIA / 2)
            for each in self._board.GetTracks()
            if each.Type() == pcbnew.PCB_VIA_T
        ]
        for words in (each for each in self._board.Drawings() if each.Type() == pcbnew.PCB_TEXT_T):
            bounds = words.GetBoundingBox()
            obstacles.append(Box.around(_place(bounds.GetOrigin()), _place(bounds.GetEnd())))
        steps = range(1, int(OUTLINE.right / _STITCH_PITCH))
        for zone in (each for each in self._board.Zones() if not each.GetIsRuleArea()):
            room = pcbnew.SHAPE_POLY_SET(zone.GetFilledPolysList(pcbnew.F_Cu))
            room.BooleanIntersection(zone.GetFilledPolysList(pcbnew.B_Cu))
            room.Deflate(_size(0.35), pcbnew.CORNER_STRATEGY_ROUND_ALL_CORNERS, _size(0.01))
            for x, y in product(steps, steps):
                at = complex(x, y) * _STITCH_PITCH
                if room.Contains(_point(at)) and all(box.distance(at) > 0.6 for box in obstacles):
                    yield Via(zone.GetNetname(), at)

    def save(self) -> None:
        pcbnew.SaveBoard(self._path, self._board, True)

    def _net(self, name: str) -> Any:
        if not self._board.FindNet(name):
            self._board.Add(pcbnew.NETINFO_ITEM(self._board, name))
        return self._board.FindNet(name)

    def _zone(self, name: str, corners: Sequence[complex], layers: Sequence[int]) -> Any:
        zone, chosen = pcbnew.ZONE(self._board), pcbnew.LSET()
        for layer in layers:
            chosen.AddLayer(_COPPER[layer])
        zone.SetLayerSet(chosen)
        zone.SetZoneName(name)
        for corner in corners:
            zone.AppendCorner(_point(corner), -1)
        self._board.Add(zone)
        return zone

    def _caption(self, part: Any) -> None:
        """Moves the reference and value to the assembly drawing: the silkscreen has no room."""
        for item in list(part.GraphicalItems()):
            if item.Type() == pcbnew.PCB_TEXT_T and item.GetLayer() == pcbnew.F_Fab:
                part.Delete(item)
        part.BuildCourtyardCaches()
        middle = _place(part.GetCourtyard(pcbnew.F_CrtYd).BBox().Centre())
        apart = 1.2j if "Diode" in part.GetFPIDAsString() else 0.3j  # clear of a diode's symbol
        for field, step in ((part.Reference(), -apart), (part.Value(), apart)):
            field.SetLayer(pcbnew.F_Fab)
            field.SetPosition(_point(middle + step))
            field.SetTextAngleDegrees(0)
            field.SetTextSize(_vector(0.45 + 0.45j))
            field.SetTextThickness(_size(0.07))

    def _outline(self) -> None:
        corners = OUTLINE.corners()
        for index, corner in enumerate(corners):
            onward = 1j**index * _CORNER_RADIUS
            line, arc = pcbnew.PCB_SHAPE(self._board), pcbnew.PCB_SHAPE(self._board)
            line.SetStart(_point(corner + onward))
            line.SetEnd(_point(corners[(index + 1) % 4] - onward))
            arc.SetShape(pcbnew.SHAPE_T_ARC)
            bulge = corner + onward * (1 + 1j) * (1 - 0.5**0.5)
            arc.SetArcGeometry(*map(_point, (corner + onward * 1j, bulge, corner + onward)))
            for edge in (line, arc):
                edge.SetLayer(pcbnew.Edge_Cuts)
                edge.SetWidth(_size(0.1))
                self._board.Add(edge)
