"""Fits the radiation model to potential flow round random hulls, and prints its weights as C++.

python write_radiation_fit.py CACHE_FOLDER > bt_fluid/hydro/radiation_fit.inc
"""

import sys
from pathlib import Path

import numpy as np

from hulls import Array
from linear_model import HeaveAndYaw, Planes, Problem
from samples import training_samples

WEIGHT_PENALTY = 1.5


class Network:
    """A perceptron with one hidden layer, from a hull's features to the model's coefficients."""

    def __init__(self, problem: Problem, hidden: int) -> None:
        self.mean, self.deviation = problem.features.mean(axis=0), problem.features.std(axis=0)
        self.inputs = with_ones((problem.features - self.mean) / self.deviation)
        self.hidden = hidden
        self.split = hidden * self.inputs.shape[1]
        outer = np.column_stack([np.zeros((len(problem.start), hidden)), problem.start])
        self.neutral = np.concatenate([np.zeros(self.split), outer.ravel()])

    def layers(self, weights: Array) -> tuple[Array, Array]:
        inner, outer = np.split(weights, [self.split])
        return inner.reshape(self.hidden, -1), outer.reshape(-1, self.hidden + 1)

    def run(self, weights: Array) -> tuple[Array, Array, Array]:
        """Returns the coefficients, the hidden values and their slopes."""
        inner, outer = self.layers(weights)
        sums = np.clip(self.inputs @ inner.T, -2, 2)
        values = with_ones(sums * (1 - sums**2 / 12))
        return values @ outer.T, values, 1 - sums**2 / 4

    def jacobian(self, weights: Array) -> Array:
        """Returns the derivative of each coefficient of each hull by each weight."""
        outer = self.layers(weights)[1]
        coefficients, values, slopes = self.run(weights)
        by_inner = np.einsum("oh,nh,nf->nohf", outer[:, :-1], slopes, self.inputs)
        by_outer = np.einsum("op,nh->noph", np.eye(len(outer)), values)
        parts = [part.reshape(*coefficients.shape, -1) for part in (by_inner, by_outer)]
        return np.concatenate(parts, axis=2)

    def as_cpp(self, name: str, weights: Array) -> str:
        inner, outer = self.layers(weights)
        scaled = inner[:, :-1] / self.deviation
        inner = np.column_stack([scaled, inner[:, -1] - scaled @ self.mean])

        def table(layer: Array) -> str:
            return ",\n".join("{" + ", ".join(f"{x:.4f}F" for x in row) + "}" for row in layer)

        kind = f"Perceptron<{len(self.mean)}, {self.hidden}, {len(outer)}>"
        return f"inline constexpr {kind} {name}{{\n{{{table(inner)}}},\n{{{table(outer)}}}}};"


def with_ones(values: Array) -> Array:
    return np.column_stack([values, np.ones(len(values))])


def fit(problem: Problem, network: Network, rounds: int) -> Array:
    """Returns the weights, by Levenberg and Marquardt's method from a seeded start."""

    def cost_of(weights: Array) -> float:
        errors = problem.errors(network.run(weights)[0])
        return float((errors**2).sum() + WEIGHT_PENALTY * ((weights - network.neutral) ** 2).sum())

    count = len(network.neutral)
    spread = np.where(np.arange(count) < network.split, 0.25, 0.01)
    weights = network.neutral + np.random.default_rng(0).normal(0, spread)
    cost, damping = cost_of(weights), 1e3
    for _ in range(rounds):
        coefficients = network.run(weights)[0]
        errors = problem.errors(coefficients)
        nudges = 1e-5 * np.eye(coefficients.shape[1])
        slopes = (
            np.stack([problem.errors(coefficients + n) - errors for n in nudges], axis=1) / 1e-5
        )
        chain = network.jacobian(weights)
        flat = chain.reshape(-1, count)
        curvature = flat.T @ (slopes @ slopes.swapaxes(1, 2) @ chain).reshape(-1, count)
        gradient = flat.T @ (slopes @ errors[..., None]).ravel()
        gradient += WEIGHT_PENALTY * (weights - network.neutral)
        for _ in range(12):
            step = np.linalg.solve(curvature + (WEIGHT_PENALTY + damping) * np.eye(count), gradient)
            if (lower := cost_of(weights - step)) < cost:
                weights, cost, damping = weights - step, lower, damping / 3
                break
            damping *= 3
    print(f"The cost for each sample is {cost / len(errors):.1f}.", file=sys.stderr)
    return np.asarray(weights)


def main(cache: Path) -> None:
    samples = training_samples(cache)
    print("// Written by tests/tables/radiation/write_radiation_fit.py.")
    problems: list[tuple[str, Problem, int, int]] = [
        ("verticalFit", HeaveAndYaw(samples), 11, 80),
        ("planeFit", Planes(samples), 10, 60),
    ]
    for name, problem, hidden, rounds in problems:
        network = Network(problem, hidden)
        print("\n" + network.as_cpp(name, fit(problem, network, rounds)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
