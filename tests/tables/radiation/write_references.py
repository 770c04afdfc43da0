"""Solves the held-out hulls with Capytaine, and prints them and their motions as C++.

python write_references.py > tests/validation/held_out_hulls.inc
"""

import numpy as np

from held_out_hulls import HELD_OUT
from hulls import Array, Hull
from potential_flow import panels_for, solve
from wet_sums import loading_of, stiffness_of, wet_sums_of

GRAVITY = 9.80665
WAVELENGTHS = np.array([0.8, 1.0, 1.3, 1.7, 2.3, 3.2, 5.0, 10.0])  # Over the hull's length.


def listed(values: Array | list[float]) -> str:
    return "{" + ", ".join(f"{value:.4g}" for value in values) + "}"


def reference_for(hull: Hull) -> str:
    wet, lid = panels_for(hull, 1.5)
    sums = wet_sums_of(hull, wet)[0]
    loading = loading_of(hull, sums, 0.3)
    mass, stiffness = loading.mass_matrix(sums.volume), stiffness_of(sums, loading.center[2])
    length = hull.extents()[0]
    flow = solve(wet, lid, 2 * np.pi / (length * WAVELENGTHS))
    k = flow.wave_numbers[:, None, None]
    forces = (flow.froude_krylov + flow.diffraction).swapaxes(1, 2)
    motions = np.linalg.solve(stiffness - k * (mass + flow.impedance), forces)
    heave = np.abs(motions[:, 2] - loading.center[0] * motions[:, 4])
    tilt = np.abs(motions[:, [4, 3], [0, 1]]) / k[:, 0]

    def free_tilt(tilting: int, sliding: int) -> list[float]:
        """Returns the period and the damping ratio of a body that is free to move sideways."""
        wave_number = stiffness[tilting, tilting] / (1.4 * mass[tilting, tilting])
        for _ in range(4):
            whole = mass + solve(wet, lid, np.array([wave_number])).impedance[0]
            coupling = whole[tilting, sliding] * whole[sliding, tilting] / whole[sliding, sliding]
            inertia = whole[tilting, tilting] - coupling
            wave_number = stiffness[tilting, tilting] / inertia.real
        return [2 * np.pi / np.sqrt(GRAVITY * wave_number), inertia.imag / inertia.real / 2]

    lofts = ", ".join(
        f"{{{{{', '.join(listed(list(level)) for level in loft.levels)}}}, "
        f"{listed(list(loft.exponents))}, {loft.center[1]}, {str(loft.has_transom).lower()}}}"
        for loft in hull.lofts
    )
    numbers: list[Array | list[float]] = [
        loading.center[[0, 2]],
        loading.gyration_squares,
        free_tilt(4, 0),
        free_tilt(3, 1),
    ]
    responses: list[Array | list[float]] = [heave[:, 0], tilt[:, 0], heave[:, 1], tilt[:, 1]]
    return (
        f'{{"{hull.name}", {{{lofts}}}, {length:.4g}, {sums.volume:.5g}, '
        f"{', '.join(listed(values) for values in numbers + responses)}}},"
    )


if __name__ == "__main__":
    print("// Written by tests/tables/radiation/write_references.py, with Capytaine 2.3.1.")
    for held_out in HELD_OUT:
        print(reference_for(held_out), flush=True)
