"""Linear potential flow round a floating hull, with Capytaine's Green function.

The water is deep, its density and gravity are 1, and all motion goes as exp(-iωt).
"""

import logging
from dataclasses import dataclass

import capytaine
import numpy as np

from hulls import Array, Hull, Panels, rigid_normals

logging.getLogger("capytaine").setLevel(logging.ERROR)

GREEN = capytaine.Delhommeau()
MIRRORS = np.array([[1, 1, 1], [-1, 1, 1], [1, -1, 1], [-1, -1, 1]])
# How the potential of each rigid motion changes under those mirrors.
PARITIES = np.array(
    [[1, -1, 1, -1], [1, 1, -1, -1], [1, 1, 1, 1], [1, 1, -1, -1], [1, -1, 1, -1], [1, -1, -1, 1]]
)


@dataclass(frozen=True)
class Flow:
    """The results for each wave number, about the origin."""

    wave_numbers: Array
    impedance: Array  # Added mass plus i times damping over ω.
    # These two are the forces of a wave of unit amplitude that runs along x, and along y.
    froude_krylov: Array
    diffraction: Array


def incident_wave(wave_numbers: Array, points: Array) -> tuple[Array, Array]:
    """Returns the pressure and the water's displacement, by wave number, heading and point."""
    phases = points[:, 2] + 1j * points[:, :2].T
    pressure = np.exp(wave_numbers[:, None, None] * phases)
    return pressure, pressure[..., None] * np.array([[1j, 0, 1], [0, 1j, 1]])[:, None]


def mesh_of(corners: Array) -> capytaine.Mesh:
    """Returns a mesh whose triangles repeat their first corner, as Capytaine wants them to."""
    corners = corners.copy()
    faces = np.arange(4 * len(corners)).reshape(-1, 4)
    for i, quad in enumerate(corners):
        gaps = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
        if gaps.min() < 1e-9:
            corners[i] = np.roll(quad, -gaps.argmin(), axis=0)
            faces[i, 3] = faces[i, 0]
    return capytaine.Mesh(corners.reshape(-1, 3), faces)


def panels_for(hull: Hull, fineness: float) -> tuple[Panels, Panels]:
    """Returns the wet surface, and a lid inside it that removes the irregular frequencies."""
    _, half_length, half_beam = next(v for v in hull.lofts[0].levels if v[0] == 0)
    draft = -hull.lofts[0].levels[0][0]
    flat_bottom = hull.lofts[0].levels[0][2] > 0.3 * half_beam
    along = round(fineness * min(3.6 * (half_length / half_beam) ** 0.5, 13))
    bands = round(fineness * np.clip(4 * (draft / half_beam) ** 0.4, 2 if flat_bottom else 6, 8))
    lid = hull.waterplane(round(0.6 * along), round(2 * fineness), 0, 0.97)
    return hull.panels(along, round(4 * fineness), bands), lid


def solve_symmetric(wet: Panels, lid: Panels, wave_numbers: Array) -> Flow:
    """Solves by the direct method on a quarter of a hull that is symmetric in x and in y."""
    parts = [panels.corners[(panels.centers[:, :2] > 0).all(axis=1)] for panels in (wet, lid)]
    corners, count = np.concatenate(parts), len(parts[0])
    images = [mesh_of((corners * sign)[:, :: sign.prod()]) for sign in MIRRORS]
    quarter = images[0]
    normals = rigid_normals(quarter.faces_centers, quarter.faces_normals)
    normals[count:] = 0

    potentials = []
    for k in wave_numbers:
        blocks = [
            GREEN.evaluate(quarter, m, 0.0, np.inf, k, adjoint_double_layer=False) for m in images
        ]
        single, double = np.tensordot(PARITIES, np.array(blocks), axes=1).swapaxes(0, 1)
        sources = np.einsum("jbc,cj->jb", single, normals)
        potentials.append(np.linalg.solve(double, sources[..., None])[:, :count, 0])
    weighted = np.array(potentials) * quarter.faces_areas[:count]
    impedance = -np.einsum("kjp,pi->kij", weighted, normals[:count]) * (PARITIES @ PARITIES.T)

    # Haskind's relation gives the diffraction force from the potentials of radiation.
    diffraction = np.zeros((len(wave_numbers), 2, 6), complex)
    for image, parity in zip(images, PARITIES.T, strict=True):
        motion = incident_wave(wave_numbers, image.faces_centers[:count])[1]
        outward = (motion * image.faces_normals[:count]).sum(axis=-1)
        diffraction += np.einsum("k,kjp,j,khp->khj", wave_numbers, weighted, parity, outward)
    return Flow(wave_numbers, impedance, froude_krylov(wet, wave_numbers), diffraction)


def froude_krylov(wet: Panels, wave_numbers: Array) -> Array:
    points, normals, areas = wet.gauss_points()
    return np.asarray(
        -incident_wave(wave_numbers, points)[0] * areas @ rigid_normals(points, normals)
    )


def solve(wet: Panels, lid: Panels, wave_numbers: Array) -> Flow:
    """Solves any hull with Capytaine's own solver, by the direct method."""
    body = capytaine.FloatingBody(
        mesh_of(wet.corners),
        capytaine.rigid_body_dofs(rotation_center=(0, 0, 0)),
        lid_mesh=mesh_of(lid.corners),
    )
    solver = capytaine.BEMSolver(green_function=GREEN, method="direct")
    impedance, diffraction = [], []
    for k in wave_numbers:
        sea = {"body": body, "wavenumber": k, "rho": 1.0, "g": 1.0}
        problems = [capytaine.RadiationProblem(radiating_dof=dof, **sea) for dof in body.dofs]
        problems += [capytaine.DiffractionProblem(wave_direction=b, **sea) for b in (0, np.pi / 2)]
        results = [solver.solve(problem, keep_details=False) for problem in problems]
        forces = np.array([[result.forces[dof] for dof in body.dofs] for result in results])
        impedance.append(forces[:6].T / k)
        diffraction.append(forces[6:])
    return Flow(
        wave_numbers, np.array(impedance), froude_krylov(wet, wave_numbers), np.array(diffraction)
    )
