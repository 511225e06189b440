"""The few pieces that every drawing is made of. All text that passes through is escaped.

>>> print(tag("text", "a < b", x=Scale(0, 8).at(2), text_anchor="end"))
<text x="25%" text-anchor="end">a &lt; b</text>
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup, escape

from ruleshift.documents.saving import DRAWING

# A drawing has no style sheet.
INK, SOFT, PAPER = "#1b1f27", "#59616f", "#ffffff"

_SHAPES = {
    "circle": "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "square": "M-3.5-3.5h7v7h-7z",
    "triangle": "M0-4.5L4.5 3.5h-9z",
    "diamond": "M0-5L5 0L0 5L-5 0z",
    "wedge": "M0 4.5L4.5-3.5h-9z",
    "plus": "M-1.5-4.5h3v3h3v3h-3v3h-3v-3h-3v-3h3z",
    "cross": "M-3-5L0-2L3-5L5-3L2 0L5 3L3 5L0 2L-3 5L-5 3L-2 0L-5-3z",
    "frame": "M0-8.5L8.5 0L0 8.5L-8.5 0z",
    "box": "M-6.5-6.5h13v13h-13z",
    "tick": "M-1-7h2v14h-2z",
}
_SERIES = 6


@dataclass(frozen=True)
class Style:
    """A shape, and the class of the style sheet that colours it."""

    shape: str
    ink: str

    @classmethod
    def of_series(cls, index: int) -> Style:
        """Series differ in shape as well as colour."""
        return cls(list(_SHAPES)[index % _SERIES], ink(index))


@dataclass(frozen=True)
class Scale:
    """Places are percentages, so a drawing follows the page's width and its text keeps its size."""

    low: float
    high: float

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low) if self.high != self.low else 0.5

    def at(self, value: float) -> str:
        return percent(self.share(value))

    def ticks(self, most: int = 6) -> list[int]:
        """Round whole numbers.

        >>> Scale(1, 1480).ticks(), Scale(-3.5, 2.5).ticks()
        ([500, 1000], [-3, -2, -1, 0, 1, 2])
        """
        least = max(1.0, (self.high - self.low) / most)
        power = 10 ** math.floor(math.log10(least))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
        return list(range(math.ceil(self.low / step) * step, math.floor(self.high) + 1, step))


def ink(index: int) -> str:
    return f"ink{index % _SERIES}"


def percent(share: float) -> str:
    return f"{round(100 * share, 2) + 0:g}%"


def tag(name: str, *children: str | Iterable[str], **attributes: object) -> Markup:
    """`text_anchor` is written `text-anchor`, and `class_` as `class`. None is left out."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_spelt(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    parts = (part for each in children for part in ([each] if isinstance(each, str) else each))
    inside = Markup().join(parts)
    return Markup(f"<{name}{written}>{inside}</{name}>" if inside else f"<{name}{written}/>")


def drawing(
    title: str, width: int, height: int, font_size: int, *parts: str | Iterable[str]
) -> str:
    """A file that stands alone, in letters of one width."""
    picture = tag(
        "svg",
        tag("title", title),
        tag("rect", width="100%", height="100%", fill=PAPER),
        *parts,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace",
        font_size=font_size,
        role="img",
    )
    return f"{DRAWING.opening}{picture}\n"


def marker(style: Style, x: str | float, y: str | float, hint: str = "") -> Markup:
    """`hint` shows when the pointer rests on it."""
    shape = tag("path", tag("title", hint) if hint else "", d=_SHAPES[style.shape])
    return tag("svg", shape, x=x, y=y, class_=f"marker {style.shape} {style.ink}")


def swatch(style: Style) -> Markup:
    """The marker alone, for a legend."""
    return tag("svg", marker(style, 9, 9), width=18, height=18, class_="swatch", aria_hidden="true")


def _spelt(value: object) -> object:
    return f"{round(value, 2):g}" if isinstance(value, float) else value
