"""A plain SVG page, for the pictures that are to scale. Its y runs down from the top."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from wiring.nets import Point


class Page:
    def __init__(self, width: float, height: float, unit: str = "") -> None:
        self.root = Element(
            "svg",
            {"xmlns": "http://www.w3.org/2000/svg", "font-family": "Helvetica, Arial, sans-serif"},
            width=f"{width:g}{unit}",
            height=f"{height:g}{unit}",
            viewBox=f"0 0 {width:g} {height:g}",
        )
        self.add("rect", width=width, height=height, fill="white")

    def add(self, tag: str, inside: Element | None = None, **attributes: float | str) -> Element:
        """Adds an element. An attribute's underscores become hyphens, and a last one is dropped."""
        spelt = {
            name.rstrip("_").replace("_", "-"): (
                value if isinstance(value, str) else f"{round(value, 2) + 0:g}"
            )
            for name, value in attributes.items()
        }
        return ElementTree.SubElement(self.root if inside is None else inside, tag, spelt)

    def line(
        self, start: Point, end: Point, inside: Element | None = None, **style: float | str
    ) -> None:
        self.add("line", inside, x1=start[0], y1=start[1], x2=end[0], y2=end[1], **style)

    def circle(
        self, at: Point, radius: float, inside: Element | None = None, **style: float | str
    ) -> None:
        self.add("circle", inside, cx=at[0], cy=at[1], r=radius, **style)

    def text(
        self,
        at: Point,
        words: str,
        size: float,
        anchor: str = "middle",
        inside: Element | None = None,
        **style: float | str,
    ) -> None:
        # Set by the baseline, the one alignment on which SVG viewers agree.
        x, y = at[0], at[1] + 0.35 * size
        self.add("text", inside, x=x, y=y, font_size=size, text_anchor=anchor, **style).text = words

    def svg(self) -> str:
        ElementTree.indent(self.root, "")
        return ElementTree.tostring(self.root, "unicode") + "\n"
