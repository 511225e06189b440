"""Axes, estimates with their intervals, curves and timelines. None knows what it shows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from ruleshift.planners.estimates import Estimate
from ruleshift.reports.svg import Scale, Style, marker, percent, tag

SHARES = Scale(0, 1)
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_ROW = 16
_LANE = 22
_CURVES = 200
_DODGE = 5
# Marks that are closer than this share of a lane are drawn as one.
_GRAIN = 1 / 400


class Dot(NamedTuple):
    name: str
    style: Style
    share: Estimate | None


class Curve(NamedTuple):
    name: str
    style: Style
    shares: Mapping[float, Estimate]


class Mark(NamedTuple):
    at: float
    style: Style
    hint: str


class Span(NamedTuple):
    start: float
    end: float
    hint: str


def axis(
    scale: Scale,
    ticks: Iterable[float] | None = None,
    written: Callable[[Any], str] = "{:,}".format,
) -> Markup:
    """The labels that go beneath some rows."""
    labels = (
        tag("text", written(tick), x=scale.at(tick), y=13, text_anchor="middle")
        for tick in (scale.ticks() if ticks is None else ticks)
    )
    return tag("svg", labels, height=18, class_="plot", aria_hidden="true")


def share_axis() -> Markup:
    return axis(SHARES, _QUARTERS[::2], "{:.0%}".format)


def intervals(dots: Sequence[Dot], reference: float) -> Markup:
    """A row for each share, with its figure at the right and a dashed line at `reference`."""
    parts = [*_uprights(SHARES, _QUARTERS), *_uprights(SHARES, [reference], "reference")]
    told = [f"{dot.name}: {format(dot.share, '.1%') if dot.share else 'no games'}" for dot in dots]
    for row, (dot, hint) in enumerate(zip(dots, told, strict=True)):
        y = _ROW * row + _ROW // 2 + 4
        figure = f"{dot.share.mean:.0%}" if dot.share else "\N{EN DASH}"
        parts.append(tag("text", figure, x="100%", dx=44, y=y + 4, text_anchor="end"))
        if dot.share:
            low, high = map(SHARES.at, dot.share.interval or (dot.share.mean,) * 2)
            parts.append(tag("line", x1=low, x2=high, y1=y, y2=y, class_=f"bar {dot.style.ink}"))
            parts.append(marker(dot.style, SHARES.at(dot.share.mean), y, hint))
    return _plot(parts, _ROW * len(dots) + 8, "; ".join(told))


def curves(lines: Sequence[Curve], scale: Scale, shaded: Span, label: str) -> Markup:
    """Shares against a number, each with its interval."""
    levels = {tick: f"{tick:.0%}" for tick in _QUARTERS}
    return _plot(
        [_shade(scale, shaded), *_curves(lines, scale, SHARES, levels, ".0%")], _CURVES, label
    )


def chart(lines: Sequence[Curve], unit: str, label: str) -> Markup:
    """Curves of any numbers, on axes that start at 0 or below and are fitted to them."""
    values = [y for line in lines for x in line.shares.values() for y in x.interval or [x.mean]]
    across = Scale(0, max(x for line in lines for x in line.shares))
    up = Scale(min(0, *values), max(1, *values))
    levels = {float(tick): f"{tick:,}{unit}" for tick in up.ticks()}
    plot = _plot(_curves(lines, across, up, levels, ",.1f"), _CURVES, label)
    return plot + axis(across, across.ticks(8))


def lane(scale: Scale, marks: Iterable[Mark], spans: Iterable[Span] = (), *, label: str) -> Markup:
    """One row of a timeline. Its size is bounded, however many marks there are."""
    middle = _LANE // 2
    parts = [*(_shade(scale, span) for span in spans), *_uprights(scale, scale.ticks())]
    parts.append(tag("line", x1=0, x2="100%", y1=middle, y2=middle, class_="track"))
    heaps: dict[tuple[Style, int], list[Mark]] = {}
    for mark in marks:
        heaps.setdefault((mark.style, round(scale.share(mark.at) / _GRAIN)), []).append(mark)
    for first, *rest in heaps.values():
        hint = first.hint + (f", and {len(rest):,} more" if rest else "")
        parts.append(marker(first.style, scale.at(first.at), middle, hint))
    return _plot(parts, _LANE, label)


def _plot(parts: Iterable[Markup], height: int, label: str) -> Markup:
    return tag("svg", parts, height=height, class_="plot", role="img", aria_label=label)


def _uprights(scale: Scale, values: Iterable[float], kind: str = "rule") -> Iterator[Markup]:
    for x in map(scale.at, values):
        yield tag("line", x1=x, x2=x, y1=0, y2="100%", class_=kind)


def _shade(scale: Scale, span: Span) -> Markup:
    x, width = scale.at(span.start), percent(scale.share(span.end) - scale.share(span.start))
    area = tag("rect", tag("title", span.hint), x=x, width=width, height="100%", class_="shade")
    return Markup().join([area, *_uprights(scale, [span.start], "edge")])


def _curves(
    lines: Sequence[Curve], across: Scale, up: Scale, levels: Mapping[float, str], spec: str
) -> Iterator[Markup]:
    down = Scale(up.high, up.low)
    for y, text in zip(map(down.at, levels), levels.values(), strict=True):
        yield tag("line", x1=0, x2="100%", y1=y, y2=y, class_="rule")
        yield tag("text", text, x=-6, y=y, dy=4, text_anchor="end")
    for place, line in enumerate(lines):
        # Curves that coincide would hide each other, so each is moved a little to one side.
        shift = _DODGE * (place - (len(lines) - 1) / 2)
        yield tag("g", _curve(line, across, down, spec), transform=f"translate({shift})")


def _curve(line: Curve, scale: Scale, down: Scale, spec: str) -> Iterator[Markup]:
    # A path takes no percentages, so it is drawn on a square that is stretched to fit.
    points = (f"{scale.share(x):.4f},{down.share(y.mean):.4f}" for x, y in line.shares.items())
    path = tag("polyline", points=" ".join(points), class_=f"curve {line.style.ink}")
    yield tag("svg", path, viewBox="0 0 1 1", preserveAspectRatio="none")
    for at, share in line.shares.items():
        x, y = scale.at(at), down.at(share.mean)
        low, high = map(down.at, share.interval or (share.mean,) * 2)
        yield tag("line", x1=x, x2=x, y1=low, y2=high, class_=f"whisker {line.style.ink}")
        yield marker(line.style, x, y, f"{line.name}: {share:{spec}}")
