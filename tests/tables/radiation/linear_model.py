"""The radiation model of bt_fluid/hydro/radiation-inl.h in low regular waves, and its errors.

Arrays are indexed by hull first, and then by wave number. Each error is over what is acceptable.
"""

from typing import Protocol

import numpy as np

from hulls import Array

LEAST_SCALE = 0.25
LEAST_DAMPING = 0.03
DRAG_DAMPING_RATIO = 0.03  # What drag adds to a small bob of a light body.


class Problem(Protocol):
    """What one network is fitted to."""

    features: Array
    start: Array  # The coefficients that the fit starts from.

    def errors(self, coefficients: Array) -> Array: ...


def oscillator_response(coefficients: Array, frequency: Array, k: Array) -> Array:
    """Returns the 2 by 2 complex mass of a pair of oscillators, for inputs of unit gain."""
    first, second = (frequency * np.exp2(coefficients[:, :2].T))[..., None]
    a, b, c = coefficients[:, 2:5].T[..., None]
    rate = -1j * np.sqrt(k)
    one = first**2 - k + rate * first * (a * a + LEAST_DAMPING)
    other = second**2 - k + rate * second * (b * b + c * c + LEAST_DAMPING)
    both = rate * np.sqrt(first * second) * a * b
    cross = -both * first * second
    response = np.array([[other * first**2, cross], [cross, one * second**2]])
    return np.asarray(np.moveaxis(response / (one * other - both**2), (0, 1), (2, 3)))


def product(a: Array, b: Array) -> Array:
    """Multiplies matrices whose inner size is 2. For these it is faster than the operator @."""
    return np.asarray(a[..., :, :1] * b[..., :1, :] + a[..., :, 1:] * b[..., 1:, :])


def robust(*errors: Array) -> Array:
    """Lists each hull's errors as real numbers. Large ones count less than their squares."""
    parts = []
    for error in errors:
        softened = (error / (1 + (np.abs(error) / 1.5) ** 2) ** 0.25).reshape(len(error), -1)
        parts += [softened.real, softened.imag] if np.iscomplexobj(error) else [softened]
    return np.concatenate(parts, axis=1)


def excess_decay(whole: Array, k: Array) -> Array:
    """A free swing decays faster than the damping ratio at its frequency says, if the added mass
    falls with frequency. Returns what it gains beyond 15% of that ratio, over 0.005.
    """
    fall = -np.gradient(np.log(np.abs(whole.real)), axis=1) / np.gradient(np.log(k), axis=1)
    ratio = np.abs(whole.imag / whole.real) / 2
    return np.asarray(np.maximum(ratio * (np.minimum(fall, 0.6) - 0.15), 0) / 0.005)


class HeaveAndYaw:
    """The coefficients are those of VerticalCoefficient in bt_fluid/hydro/radiation-inl.h."""

    def __init__(self, samples: dict[str, Array]) -> None:
        self.samples = samples
        self.features = samples["vertical_features"]
        self.start = np.array([1, -0.3, 0.5, 0.8, 0.3, 0.7, 0.5, 0.2, 0, 0, 0, 0, 0.8, 0, 0.7, 0.8])
        self.k = samples["k"]
        self.impedance = samples["impedance"][..., 0, 0]
        self.force = samples["froude_krylov"][..., 0]
        self.response = self.response_to(
            self.impedance, self.force + samples["diffraction"][..., 0]
        )
        whole = samples["mass"][:, :1, 0] + self.impedance
        tuning = np.maximum.accumulate(self.k * whole.real / samples["area"][:, None], axis=1)
        self.natural, self.damping_ratio = (
            np.array([np.interp(1, *pair) for pair in zip(tuning, values, strict=True)])
            for values in (np.sqrt(self.k), np.abs(whole.imag / whole.real) / 2)
        )

    def response_to(self, impedance: Array, force: Array) -> Array:
        # A little damping keeps a spar's resonance finite, as drag does.
        mass = (self.samples["mass"][:, :1, 0] + impedance) * (1 + 0.012j)
        return np.asarray(force / (self.samples["area"][:, None] - self.k * mass)[..., None])

    def free_decay_errors(self, coefficients: Array, mass: Array, frequency: Array) -> Array:
        """A heavily damped bob should keep its natural period up to its sixth extreme.

        Returns the errors of its phase at each extreme, and of its damping ratio.
        """
        frequencies = frequency[:, None] * np.exp2(coefficients[:, 1:3])
        loss = np.zeros((len(mass), 2, 2))
        loss[:, [0, 1, 1], [0, 0, 1]] = coefficients[:, 3:6]
        damping = loss @ loss.swapaxes(1, 2) + LEAST_DAMPING * np.eye(2)
        inputs = frequencies * coefficients[:, 6:8] * np.sqrt(mass)[:, None]
        whole = self.samples["mass"][:, 0, 0] + mass
        # The states are the height, the speed, and the oscillators' rates and offsets.
        system = np.zeros((len(mass), 6, 6))
        system[:, 1, 1] = -2 * DRAG_DAMPING_RATIO * self.natural
        system[:, 0, 1], system[:, 1, 0] = 1, -self.samples["area"] / whole
        system[:, 2:4, 1], system[:, 1, 2:4] = inputs, -inputs / whole[:, None]
        system[:, 2:4, 2:4] = -damping * np.sqrt(frequencies[:, :, None] * frequencies[:, None])
        system[:, [4, 5], [2, 3]], system[:, [2, 3], [4, 5]] = frequencies, -frequencies

        poles, shapes = np.linalg.eig(system)
        sizes = shapes[:, 0] * np.linalg.inv(shapes)[:, :, 0]
        rates = poles / self.natural[:, None]
        halves = np.arange(1, 7)
        terms = (sizes * rates)[:, None] * np.exp(np.pi * halves[:, None] * rates[:, None])
        speed, gain = terms.sum(axis=2).real, (terms * rates[:, None]).sum(axis=2).real
        swings = (1j * speed - gain) * (-1) ** halves
        turns = np.cumsum(np.log(swings[:, 1:] / swings[:, :-1]), axis=1)
        ratio = -turns[:, -1:].real / (5 * np.pi) - DRAG_DAMPING_RATIO
        excess = np.maximum(ratio - 1.3 * self.damping_ratio[:, None], 0)
        errors = np.concatenate([turns.imag / 0.12, excess / 0.015], axis=1)
        return np.asarray(errors * np.clip(self.damping_ratio / 0.15, 0, 1)[:, None])

    def heave_errors(self, coefficients: Array) -> Array:
        s = self.samples
        mass = (s["rows"][:, :1, 0] * np.maximum(coefficients[:, :1], LEAST_SCALE)) ** 2
        gains = coefficients[:, None, None, 6:8]
        frequency = (s["radius"] + s["draft"]) ** -0.5
        weights = product(gains, oscillator_response(coefficients[:, 1:6], frequency, self.k))
        impedance = mass * (1 + (weights * gains).sum(axis=(2, 3)))
        excess = (s["surface"][..., :1] - s["fitted"][..., :1]) * coefficients[:, None, None, 8:10]
        excess = excess + s["surface"][..., 2:] * coefficients[:, None, None, 10:12]
        force = self.force - (self.k * impedance)[..., None] * s["fitted"][..., 0]
        force -= (self.k * mass)[..., None] * (weights * excess).sum(axis=-1)

        whole = s["mass"][:, :1, 0] + np.maximum(self.impedance.real, 0)
        resonance = np.exp(-(np.log(self.k * whole / s["area"][:, None]) ** 2))
        miss = (impedance - self.impedance) / whole
        response = self.response_to(impedance, force)
        weight = np.where(self.k * s["size"][:, None] < 8.1, 1, 0.4)[..., None]
        weight = weight / np.maximum(0.12 * np.abs(self.response), 0.07)
        return robust(
            miss.real / 0.05 * (0.4 + resonance),
            miss.imag / (0.2 * np.abs(self.impedance.imag) / whole + 0.008) * (0.2 + resonance),
            self.free_decay_errors(coefficients, mass[:, 0], frequency),
            (np.abs(response) - np.abs(self.response)) * 2 * weight,
            (response - self.response) * 0.5 * weight,
        )

    def yaw_errors(self, coefficients: Array) -> Array:
        s = self.samples
        scale, octaves, damping, gain = coefficients.T[..., None]
        length = 0.1 * s["lengths"].max(axis=1) + 0.3 * s["radius"] + s["draft"]
        frequency = np.exp2(octaves) / np.sqrt(length[:, None])
        rate = 1j * np.sqrt(self.k) * frequency * (damping**2 + LEAST_DAMPING)
        memory = (gain * frequency) ** 2 / (frequency**2 - self.k - rate)
        impedance = (s["rows"][:, 5:, 5] * np.maximum(scale, LEAST_SCALE)) ** 2 * (1 + memory)
        computed = s["impedance"][..., 5, 5]
        return robust((impedance - computed) / (0.2 * (s["mass"][:, 5:, 5] + np.abs(computed))))

    def errors(self, coefficients: Array) -> Array:
        parts = [self.heave_errors(coefficients[:, :12]), self.yaw_errors(coefficients[:, 12:])]
        return np.concatenate(parts, axis=1)


class Planes:
    """Surge with pitch, and sway with roll. Each hull gives two samples.

    The coefficients are those of PlaneCoefficient in bt_fluid/hydro/radiation-inl.h.
    """

    def __init__(self, samples: dict[str, Array]) -> None:
        def matrices(name: str) -> Array:
            return np.concatenate([samples[name][..., a:5:2, a:5:2] for a in (1, 2)])

        def vectors(name: str) -> Array:
            return np.concatenate([samples[name][:, :, a - 1, a:5:2, None] for a in (1, 2)])

        def twice(name: str) -> Array:
            return np.tile(samples[name], 2)

        self.features = np.concatenate(samples["plane_features"].swapaxes(0, 1))
        self.start = np.array([0.7, 0, 1, 0, 0.6, 0.7, 0.3, 0.6, 1, 0.1, 0.2, 0.3, 0, 0])
        self.k = np.tile(samples["k"], (2, 1))
        self.rows, self.impedance = matrices("rows"), matrices("impedance")
        self.mass, self.stiffness = matrices("mass")[:, None], matrices("stiffness")[:, None]
        self.force, self.fitted = vectors("froude_krylov"), vectors("fitted")
        self.center_height = twice("center_height")[:, None]
        lengths = samples["lengths"].T.ravel()
        self.frequency = (0.15 * lengths + 0.3 * twice("radius") + twice("draft")) ** -0.5
        # A positive pitch lowers the side that the wave runs toward.
        slope = np.concatenate(np.moveaxis(samples["surface"][..., 1], 2, 0))
        arm = lengths * np.sqrt(twice("area") * twice("radius") / 12)
        self.excess = (slope + self.fitted[..., 1, 0]) * arm[:, None]

        self.travel, self.tilt = self.response_to(
            self.impedance, self.force + vectors("diffraction")
        )
        self.inertia = self.free_inertia(self.impedance)
        tuning = np.log(np.abs(self.k * self.inertia.real / self.stiffness[..., 1, 1]))
        self.resonance = np.exp(-(tuning**2))
        is_sharp = (np.abs(tuning) < 0.45) & (np.abs(self.inertia.imag / self.inertia.real) < 0.08)
        self.weight = np.where(self.k * twice("size")[:, None] < 8.1, 1, 0.3) * (1 - 0.6 * is_sharp)
        self.roots = np.sqrt(np.abs(np.einsum("hkii->hki", self.mass + self.impedance.real)))

    def free_inertia(self, impedance: Array) -> Array:
        """Returns the inertia of a tilt, for a body that is free to move sideways."""
        whole = self.mass + impedance
        return np.asarray(whole[..., 1, 1] - whole[..., 0, 1] ** 2 / whole[..., 0, 0])

    def response_to(self, impedance: Array, force: Array) -> tuple[Array, Array]:
        """Returns the travel of the centre of mass, and the tilt over the wave's slope."""
        whole = self.stiffness * (1 - 0.02j) - self.k[..., None, None] * (self.mass + impedance)
        a, b, c = whole[..., 0, 0], whole[..., 0, 1], whole[..., 1, 1]
        travel = (c * force[..., 0, 0] - b * force[..., 1, 0]) / (a * c - b * b)
        tilt = (a * force[..., 1, 0] - b * force[..., 0, 0]) / (a * c - b * b)
        return travel + self.center_height * tilt, tilt / self.k

    def errors(self, coefficients: Array) -> Array:
        mixing = np.zeros((len(coefficients), 2, 2))
        mixing[:, [0, 1], [0, 1]] = np.maximum(coefficients[:, [0, 2]], LEAST_SCALE)
        mixing[:, 0, 1] = coefficients[:, 1]
        rows = mixing @ self.rows
        inputs = (coefficients[:, 8:12].reshape(-1, 2, 2) @ rows)[:, None]
        response = oscillator_response(coefficients[:, 3:8], self.frequency, self.k)
        weights = product(inputs.swapaxes(2, 3), response)
        impedance = (rows.swapaxes(1, 2) @ rows)[:, None] + product(weights, inputs)
        excess = (self.excess[..., None] * coefficients[:, None, 12:14])[..., None]
        diffraction = product(impedance, self.fitted) + product(weights, excess)
        travel, tilt = self.response_to(
            impedance, self.force - self.k[..., None, None] * diffraction
        )

        miss = (impedance - self.impedance) / self.roots[..., None] / self.roots[..., None, :]
        inertia_miss = (self.free_inertia(impedance) - self.inertia) / np.abs(self.inertia)
        damping = np.abs(self.inertia.imag) / np.abs(self.inertia)
        tilt_weight = self.weight / np.maximum(0.15 * np.abs(self.tilt), 0.1)
        return robust(
            miss[..., [0, 0, 1], [0, 1, 1]] / (0.1, 0.15, 0.15),
            inertia_miss.real / 0.06 * (0.2 + 1.6 * self.resonance),
            inertia_miss.imag / (0.25 * damping + 0.008) * (0.1 + 1.2 * self.resonance),
            excess_decay(self.free_inertia(impedance), self.k) * 0.5 * self.resonance**3,
            (np.abs(tilt) - np.abs(self.tilt)) * 2 * tilt_weight,
            (tilt - self.tilt) * 0.6 * tilt_weight,
            (travel - self.travel) / 0.15 * self.weight,
        )
