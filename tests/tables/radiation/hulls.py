"""Hulls that are lofted from level outlines, and their panels. The waterline is z = 0."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
SQUARE = 1e3  # An exponent this large gives square corners.


@dataclass(frozen=True)
class Loft:
    """A solid whose outline at each level is |x/a|^n + |y/b|^m = 1."""

    levels: list[tuple[float, float, float]]  # Each is z, a and b. One of them has z = 0.
    exponents: tuple[float, float] = (SQUARE, SQUARE)
    center: tuple[float, float] = (0.0, 0.0)
    has_transom: bool = False  # If true, the half with x < 0 has square corners.

    def outline(self, square: Array) -> Array:
        """Moves points of the square from -1 to 1 along their radii, onto the unit outline."""
        ring = np.abs(square).max(axis=-1, keepdims=True)
        edge = np.abs(square) / np.maximum(ring, 1e-12)
        low, high = np.zeros_like(ring), np.ones_like(ring)
        for _ in range(40):
            middle = (low + high) / 2
            inside = ((edge * middle) ** self.exponents).sum(axis=-1, keepdims=True) < 1
            low, high = np.where(inside, middle, low), np.where(inside, high, middle)
        scale = np.ones_like(ring) if min(self.exponents) == SQUARE else low
        if self.has_transom:
            scale = np.where(square[..., :1] < 0, 1.0, scale)
        return np.asarray(square * scale)

    def at(self, level: Array, square: Array) -> Array:
        """Returns the points of one level that stand for points of the square."""
        flat = self.outline(square) * level[1:] + self.center
        return np.concatenate([flat, np.full_like(flat[..., :1], level[0])], axis=-1)


@dataclass(frozen=True)
class Panels:
    """Flat quadrilaterals, anticlockwise from outside."""

    corners: Array
    areas: Array = field(init=False)
    normals: Array = field(init=False)
    centers: Array = field(init=False)

    def __post_init__(self) -> None:
        a, b, c, d = np.moveaxis(self.corners, 1, 0)
        halves = np.stack([np.cross(b - a, c - a), np.cross(c - a, d - a)]) / 2
        sizes = np.linalg.norm(halves, axis=-1, keepdims=True)
        areas = np.linalg.norm(halves.sum(axis=0), axis=-1)
        kept = areas > 1e-9 * areas.max()
        centers = (sizes[0] * (a + b + c) + sizes[1] * (a + c + d))[kept] / sizes.sum(axis=0)[kept]
        object.__setattr__(self, "corners", self.corners[kept])
        object.__setattr__(self, "areas", areas[kept])
        object.__setattr__(self, "normals", halves.sum(axis=0)[kept] / areas[kept, None])
        object.__setattr__(self, "centers", centers / 3)

    def gauss_points(self) -> tuple[Array, Array, Array]:
        """Returns four points on each panel, with their normals and areas."""
        a, b, c, d = np.moveaxis(self.corners, 1, 0)
        points, weights = [], []
        for s in 0.5 + np.array([-0.5, 0.5]) / np.sqrt(3):
            for t in 0.5 + np.array([-0.5, 0.5]) / np.sqrt(3):
                points.append((a + (b - a) * s) * (1 - t) + (d + (c - d) * s) * t)
                along, across = (b - a) * (1 - t) + (c - d) * t, (d - a) * (1 - s) + (c - b) * s
                weights.append((np.cross(along, across) * self.normals).sum(axis=-1) / 4)
        return np.concatenate(points), np.tile(self.normals, (4, 1)), np.concatenate(weights)


def rigid_normals(points: Array, normals: Array) -> Array:
    """Returns the normal velocity at each point, for each of the six rigid motions."""
    return np.concatenate([normals, np.cross(points, normals)], axis=-1)


def quads_of(grid: Array) -> Array:
    corners = [grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)


def square_grid(along: int, across: int) -> Array:
    """Returns a grid on the square from -1 to 1, which is finer toward its edges."""

    def graded(count: int, share: float) -> Array:
        even = np.linspace(-1, 1, 2 * count + 1)
        return np.asarray(even + share * (np.sin(even * np.pi / 2) - even))

    return np.stack(np.meshgrid(graded(along, 0.5), graded(across, 0.7), indexing="ij"), axis=-1)


def refined(levels: Array, bands: int) -> Array:
    """Cuts the spans between levels, so that there are about so many bands in all."""
    girths = np.linalg.norm(np.diff(levels[:, [0, 2]], axis=0), axis=1)
    rows = [levels[:1]]
    for (low, high), girth in zip(pairwise(levels), girths, strict=True):
        even = np.linspace(0, 1, max(round(bands * girth / girths.sum()), 1) + 1)[1:, None]
        rows.append(low + (high - low) * (even + 0.5 * ((1 - np.cos(np.pi * even)) / 2 - even)))
    return np.concatenate(rows)


@dataclass(frozen=True)
class Hull:
    """One or more lofts that do not overlap."""

    name: str
    lofts: list[Loft]

    def extents(self) -> Array:
        return np.ptp(self.panels(2, 2, 1, wet=False).corners.reshape(-1, 3), axis=0)

    def panels(self, along: int, across: int, bands: int, wet: bool = True) -> Panels:
        """Returns the wet surface or the whole one. The first two counts are for half a loft."""
        grid = square_grid(along, across)
        ring = np.concatenate([grid[:-1, 0], grid[-1, :-1], grid[:0:-1, -1], grid[0, ::-1]])
        quads = []
        for loft in self.lofts:
            levels = refined(np.array([v for v in loft.levels if v[0] <= 0 or not wet]), bands)
            quads.append(quads_of(loft.at(levels[0], grid))[:, ::-1])
            quads.append(quads_of(np.stack([loft.at(level, ring) for level in levels], axis=1)))
            if not wet:
                quads.append(quads_of(loft.at(levels[-1], grid)))
        return Panels(np.concatenate(quads))

    def waterplane(
        self, along: int, across: int, depth: float = 0.0, shrink: float = 1.0
    ) -> Panels:
        """Returns the section at the waterline, moved down by `depth` and facing down."""
        quads = []
        for loft in self.lofts:
            level = np.array(next(v for v in loft.levels if v[0] == 0))
            level = level * shrink - (depth, 0, 0)
            quads.append(quads_of(loft.at(level, square_grid(along, across)))[:, ::-1])
        return Panels(np.concatenate(quads))

    def waterline_length(self) -> float:
        corners = self.panels(12, 12, 1).corners
        ends = np.roll(corners, 1, axis=1)
        level = (np.abs(corners[..., 2]) < 1e-12) & (np.abs(ends[..., 2]) < 1e-12)
        return float(np.linalg.norm(corners - ends, axis=-1)[level].sum())


def prism(half_length: float, half_beam: float, draft: float, freeboard: float) -> list[Any]:
    """Returns the levels of a hull with upright sides."""
    return [(z, half_length, half_beam) for z in (-draft, 0.0, freeboard)]


def rounded(
    half_length: float,
    half_beam: float,
    half_height: float,
    center: float,
    exponent: float = 2.0,
    taper: float = 1.0,
    steps: int = 7,
) -> list[Any]:
    """Returns the levels of a hull whose section is a superellipse about the height `center`.

    Its length shrinks as its beam does, to the power `taper`: 1 for a ball and 0 for a log.
    """
    at_waterline = np.arccos(np.sign(center) * abs(center / half_height) ** (exponent / 2))
    angles = [*np.linspace(0, at_waterline, steps + 1), *np.linspace(at_waterline, np.pi, 8)[1:]]
    levels = []
    for angle in angles:
        rise = -np.sign(np.cos(angle)) * abs(np.cos(angle)) ** (2 / exponent)
        width = round(abs(np.sin(angle)), 12) ** (2 / exponent)
        z = 0.0 if angle == at_waterline else center + half_height * rise
        levels.append((z, half_length * width**taper, half_beam * width))
    return levels
