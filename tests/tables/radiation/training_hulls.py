"""The random hulls that the radiation model is fitted to. Each is symmetric in x and in y."""

import numpy as np

from hulls import SQUARE, Hull, Loft, prism, rounded


def random_hull(seed: int) -> Hull:
    """Returns a hull whose largest loft has a half beam of about 1."""
    dice = np.random.default_rng(seed)

    def between(low: float, high: float) -> float:
        return float(np.exp(dice.uniform(np.log(low), np.log(high))))

    length = 1.0 if dice.random() < 0.22 else between(1, 16)
    outlines = [(SQUARE, SQUARE), (2.0, 2.0), (between(2, 8), between(1, 2.5)), (1.0, 1.0)]
    plan = outlines[
        dice.choice(4, p=[0.46, 0.28, 0.23, 0.03] if length > 1.5 else [0.5, 0.5, 0, 0])
    ]
    draft = between(0.1, 9 if length < 1.6 else 2.5) if dice.random() < 0.85 else between(0.01, 0.1)
    freeboard = draft * between(0.1, 3) if draft > 0.2 else between(0.01, 1)
    taper = 0.0 if plan[0] == SQUARE or dice.random() < 0.3 else 1.0

    section = dice.choice(4, p=[0.45, 0.23, 0.17, 0.15])
    if section == 0:
        levels = prism(length, 1, draft, freeboard)
    elif section == 1:  # A ball or a log, at any depth.
        height = 1.0 if dice.random() < 0.6 else between(0.3, 4 if length < 1.6 else 1.5)
        exponent = float(dice.choice([2.0, 1.0, between(1.3, 4)], p=[0.7, 0.15, 0.15]))
        levels = rounded(length, 1, height, height * dice.uniform(-0.85, 0.9), exponent, taper)
    elif section == 2:  # A ship's round bilge.
        draft = between(0.25, 2)
        levels = rounded(length, 1, draft, 0.0, between(1.4, 8), taper * dice.random())[:8]
        levels.append((draft * between(0.3, 2), length, 1))
    else:  # A V or a trapezium, which may have a chine.
        draft = between(0.15, 4 if length < 1.6 else 2)
        flat = 0.0 if dice.random() < 0.7 else dice.random()
        chine = draft * dice.uniform(-0.7, 1.2)
        widths = [(-draft, flat), (chine, 1.0), (max(chine, 0) + draft * between(0.1, 1), 1.0)]
        widths.append((0.0, float(np.interp(0, [z for z, _ in widths], [b for _, b in widths]))))
        levels = [(z, length * width**taper, width) for z, width in sorted(widths)]

    kind = dice.choice(4, p=[0.87, 0.07, 0.02, 0.04])
    centers = [(0.0, 0.0)]
    if kind == 1 and length > 2.5:
        gap = between(2, 5)
        centers = [(0.0, gap), (0.0, -gap)]
    elif kind == 2 and length < 3:
        x, y = length * between(2, 5), between(2, 4)
        centers = [(x, y), (-x, y), (x, -y), (-x, -y)]
    elif kind == 3:  # A column or a deckhouse on a wider base.
        top, base, length = between(0.3, 0.8), between(0.15, 1.5), min(length, 4)
        depth = between(0.3, 4)
        levels = [(-depth - base, length, 1), (-depth, length, 1)]
        levels += prism(length * top, top, depth, depth * between(0.3, 1.5))
    return Hull(f"random {seed}", [Loft(levels, plan, center) for center in centers])
