"""Turns each training hull into the inputs of the radiation model and its true results.

The inputs are those of bt_fluid/hydro/radiation-inl.h. Change the two together.
"""

import pickle
from pathlib import Path

import numpy as np

from hulls import Array, Hull, Panels
from potential_flow import Flow, panels_for, solve_symmetric
from training_hulls import random_hull
from wet_sums import (
    WetSums,
    fitted_wave_motion,
    loading_of,
    stiffness_of,
    surface_motion,
    wet_sums_of,
)

HULL_COUNT = 560
# These are heave, surge, sway, pitch, roll and yaw. Roll is reversed, so that it is to sway what
# pitch is to surge.
MOTIONS = np.eye(6)[[2, 0, 1, 4, 3, 5]] * np.array([1, 1, 1, 1, -1, 1])[:, None]


def share(part: float, rest: float) -> float:
    return part / (part + rest)


def flow_round(hull: Hull, wet: Panels, lid: Panels, sums: WetSums) -> Flow:
    """Solves from waves of 11 lengths down to the shortest that matter and the panels resolve."""
    length = hull.extents()[:2].max()
    longest_edge = np.linalg.norm(wet.corners - np.roll(wet.corners, 1, axis=1), axis=-1).max()
    highest = min(max(9 / length, 1.6 * sums.perimeter / sums.waterplane), 1.9 / longest_edge)
    lowest = min(0.55 / length, 0.5 * sums.waterplane / sums.volume)
    return solve_symmetric(wet, lid, np.geomspace(lowest, max(highest, 7.9 / length), 13))


def moving_fluid(sums: WetSums, wet_area: float, radius: float) -> Array:
    """Returns what movingFluidOf in bt_fluid/hydro/added_mass-inl.h does, at the surface."""
    faces = sums.face_mass
    xx, yy = sums.waterplane_second
    column = sums.waterplane * radius
    flatness = min(sums.flat_footprint / sums.footprint, 1)
    of_plate = (0.34 + 0.18 * np.sqrt(xx * yy) / (xx + yy)) * flatness**2.5
    heave = column * (of_plate + 0.73 * share(sums.volume, 4.3 * column))
    heave += max(1 - sums.waterplane / sums.footprint, 0) * faces[2, 2]
    mass = np.trace(faces[:3, :3])
    margin = max(0.03 * mass - faces[2, 2], 0)

    linear = faces[:3, :3] + 1e-4 * mass * np.eye(3)
    own = faces[3:, 3:] - faces[3:, :3] @ np.linalg.solve(linear, faces[:3, 3:])
    compact = 6 * mass**3 / wet_area**2
    slipping = faces.copy()
    slipping[3:, 3:] -= 0.65 * compact * own @ np.linalg.inv(own + compact * np.eye(3))
    return np.asarray(slipping * min((heave + margin) / (faces[2, 2] + margin), 8))


def factors_of(mass: Array, radius: float) -> tuple[Array, Array]:
    """Returns the rows of a mass matrix's Cholesky factor, and its pivots."""
    least = np.array([0.03, 1e-4, 1e-4, *[1e-4 * radius**2] * 3]) * np.trace(mass[:3, :3])
    rows, pivots = np.zeros((6, 6)), np.zeros(6)
    for i in range(6):
        left = mass[i] - rows[:, i] @ rows
        pivots[i] = max(left[i], 0)
        rows[i] = left / np.sqrt(max(left[i], least[i]))
    return rows, pivots


def sample_of(seed: int, cache: Path) -> dict[str, Array]:
    """All matrices and vectors are in the order of MOTIONS."""
    hull = random_hull(seed)
    wet, lid = panels_for(hull, 1)
    sums, thickness = wet_sums_of(hull, wet)
    stored = cache / f"flow_{seed}.pickle"
    if not stored.exists():
        stored.write_bytes(pickle.dumps(flow_round(hull, wet, lid, sums)))
    flow: Flow = pickle.loads(stored.read_bytes())

    area, volume = sums.waterplane, sums.volume
    radius = min(2 * area / sums.perimeter, np.sqrt(area / np.pi))
    lengths = np.sqrt(12 * sums.waterplane_second / area)
    draft = volume / area
    moving = MOTIONS @ moving_fluid(sums, wet.areas.sum(), radius) @ MOTIONS.T
    rows, pivots = factors_of(moving, radius)
    common = [
        np.sqrt(share(draft, radius)),
        min(share(-sums.buoyancy_center[2], draft), 0.5),
        min(sums.flat_footprint / sums.footprint, 1),
        min(area / sums.footprint, 1),
        min(radius * lengths.sum() / lengths.prod(), 1.2),
        share(pivots[0], area * radius),
    ]
    level_mass = pivots[1] + pivots[2]
    vertical = [
        abs(lengths[0] - lengths[1]) / lengths.sum(),
        share(level_mass, volume),
        share(pivots[5], level_mass * (lengths**2).sum() / 12),
    ]
    planes = []
    for a, b in ((0, 1), (1, 0)):
        lever = rows[1 + a, 3 + a] / np.sqrt(max(pivots[1 + a], 1e-4 * np.trace(moving[:3, :3])))
        planes.append(
            [
                *common,
                (lengths[a] - lengths[b]) / lengths.sum(),
                share(pivots[1 + a], volume),
                share(pivots[1 + b], volume),
                lever / (abs(lever) + 0.5 * lengths[a] + draft),
                share(pivots[3 + a], pivots[0] * lengths[a] ** 2 / 12),
            ]
        )

    loading = loading_of(hull, sums, np.random.default_rng(seed).uniform(0.08, 0.7))
    values = {
        "vertical_features": common + vertical,
        "plane_features": planes,
        "rows": rows,
        "radius": radius,
        "draft": draft,
        "lengths": lengths,
        "area": area,
        "size": hull.extents()[:2].max(),
        "center_height": loading.center[2],
        "mass": MOTIONS @ loading.mass_matrix(volume) @ MOTIONS.T,
        "stiffness": MOTIONS @ stiffness_of(sums, loading.center[2]) @ MOTIONS.T,
        "k": flow.wave_numbers,
        "impedance": MOTIONS @ (flow.impedance + flow.impedance.swapaxes(1, 2)) @ MOTIONS.T / 2,
        "froude_krylov": flow.froude_krylov @ MOTIONS.T,
        "diffraction": flow.diffraction @ MOTIONS.T,
        "fitted": fitted_wave_motion(wet, thickness, flow.wave_numbers) @ MOTIONS.T,
        "surface": surface_motion(hull, flow.wave_numbers),
    }
    return {name: np.asarray(value) for name, value in values.items()}


def training_samples(cache: Path) -> dict[str, Array]:
    """Returns each value for all hulls. The slow solutions are kept in the folder `cache`."""
    cache.mkdir(parents=True, exist_ok=True)
    samples = [sample_of(seed, cache) for seed in range(HULL_COUNT)]
    return {name: np.array([sample[name] for sample in samples]) for name in samples[0]}
