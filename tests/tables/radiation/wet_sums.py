"""The sums over a wet hull that the library's radiation model reads, found from panels."""

from dataclasses import dataclass

import numpy as np

from hulls import Array, Hull, Panels, rigid_normals
from potential_flow import incident_wave


def face_thickness(whole: Panels, normals: Array) -> Array:
    """Returns what bt_fluid/geometry/added_mass_thickness.cpp does, for each normal."""
    points, facing, areas = whole.gauss_points()
    volume = areas @ (points * facing).sum(axis=1) / 3
    seen = np.abs(normals @ facing.T) * areas / 2
    section = seen.sum(axis=1)
    sides = np.sqrt(np.maximum(1 - (normals @ whole.normals.T) ** 2, 0)) @ whole.areas
    by_sides = np.minimum(2 * volume / sides, np.sqrt(section / np.pi))

    mean = seen @ points / section[:, None]
    second = seen @ (points[:, :, None] * points[:, None, :]).reshape(-1, 9) / section[:, None]
    across = np.eye(3) - normals[:, :, None] * normals[:, None, :]
    spread = across @ (second.reshape(-1, 3, 3) - mean[:, :, None] * mean[:, None, :]) @ across
    minor, major = 2 * np.sqrt(np.linalg.eigvalsh(spread)[:, 1:].T)
    filled = np.minimum(section / (np.pi * major * minor), 1)
    perimeter = 4 * (major + minor) - (16 - 4 * np.pi) * major * minor / (major + minor)
    radius = np.maximum(by_sides, 1.7 * np.pi * major * minor / perimeter * filled**1.25)
    slenderness = volume / (section * radius)
    return np.asarray(radius * (0.44 + 0.23 * slenderness / (slenderness + 0.4)))


@dataclass(frozen=True)
class WetSums:
    """A hull's geometry under the waterline, about the origin."""

    volume: float
    buoyancy_center: Array
    waterplane: float
    waterplane_first: Array  # The integrals of x and y.
    waterplane_second: Array  # The integrals of x² and y².
    perimeter: float
    footprint: float
    flat_footprint: float
    face_mass: Array  # The 6 by 6 sum of the faces' own added masses.


def wet_sums_of(hull: Hull, wet: Panels) -> tuple[WetSums, Array]:
    """Returns the sums, and the faces' thickness at the Gauss points."""
    points, normals, areas = wet.gauss_points()
    thickness = np.tile(face_thickness(hull.panels(6, 6, 8, wet=False), wet.normals), 4)
    motions = rigid_normals(points, normals)
    projected = -normals[:, 2] * areas
    volume = float(-projected @ points[:, 2])
    sums = WetSums(
        volume,
        -(projected * points[:, 2]) @ (points * (1, 1, 0.5)) / volume,
        projected.sum(),
        projected @ points[:, :2],
        projected @ points[:, :2] ** 2,
        hull.waterline_length(),
        np.maximum(projected, 0).sum(),
        np.maximum(projected, 0) @ -normals[:, 2],
        motions.T * (thickness * areas) @ motions,
    )
    return sums, thickness


def fitted_wave_motion(wet: Panels, thickness: Array, wave_numbers: Array) -> Array:
    """Returns the rigid motion that best matches a wave's on the faces, for each heading."""
    points, normals, areas = wet.gauss_points()
    motions = rigid_normals(points, normals)
    outward = (incident_wave(wave_numbers, points)[1] * normals).sum(axis=-1)
    weighted = motions * (thickness * areas)[:, None]
    mass = motions.T @ weighted
    size = np.ptp(points, axis=0).max()
    least = 1e-5 * np.trace(mass[:3, :3]) * np.repeat([1, size**2], 3)
    return np.asarray(outward @ weighted @ np.linalg.inv(mass + np.diag(least)))


def surface_motion(hull: Hull, wave_numbers: Array) -> Array:
    """Returns a wave's mean height over the waterplane, its slope and its curvature, for each
    heading. The curvature is the mean of the distance from the centre times the slope.
    """
    points, _, areas = hull.waterplane(10, 10).gauss_points()
    heights = incident_wave(wave_numbers, points)[0] * areas / areas.sum()
    moment = (heights * points[:, :2].T).sum(axis=-1)
    slope = moment * areas.sum() / (areas @ points[:, :2] ** 2)
    return np.stack([heights.sum(axis=-1), slope, 1j * wave_numbers[:, None] * moment], axis=-1)


def stiffness_of(sums: WetSums, center_height: float) -> Array:
    """Returns the hydrostatic stiffness of a body whose centre of mass is at this height."""
    stiffness = np.zeros((6, 6))
    stiffness[2, 2] = sums.waterplane
    stiffness[2, 4] = stiffness[4, 2] = -sums.waterplane_first[0]
    pendulum = sums.volume * (sums.buoyancy_center[2] - center_height)
    stiffness[4, 4], stiffness[3, 3] = sums.waterplane_second + pendulum
    return stiffness


@dataclass(frozen=True)
class Loading:
    """The mass properties of a body that floats level at its hull's waterline."""

    center: Array
    gyration_squares: Array

    def mass_matrix(self, mass: float) -> Array:
        shift = np.concatenate([np.eye(3), np.cross(self.center, np.eye(3))], axis=1)
        return np.asarray(mass * (shift.T @ shift + np.diag([0, 0, 0, *self.gyration_squares])))


def loading_of(hull: Hull, sums: WetSums, least_stability: float) -> Loading:
    """Returns that of a uniform solid. Its centre is lowered if its metacentric height would be
    less than `least_stability` times its radius of gyration in roll.
    """
    points, normals, areas = hull.panels(6, 6, 8, wet=False).gauss_points()
    volume, first, second = (areas @ (normals * points**n) / n for n in (1, 2, 3))
    spread = second / volume - (first / volume) ** 2
    squares = spread.sum() - spread
    metacenter = sums.buoyancy_center[2] + sums.waterplane_second[1] / sums.volume
    height = min(first[2] / volume[2], metacenter - least_stability * np.sqrt(squares[0]))
    return Loading(np.array([sums.buoyancy_center[0], 0, height]), squares)
