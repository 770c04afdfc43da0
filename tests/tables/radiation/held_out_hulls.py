"""The hulls that the radiation model is checked on. None takes part in the fit. Sizes are in m."""

from hulls import Hull, Loft, prism, rounded

ROUND = (2.0, 2.0)
POINTED = (2.0, 1.0)


def box(name: str, length: float, beam: float, draft: float, freeboard: float) -> Hull:
    return Hull(name, [Loft(prism(length / 2, beam / 2, draft, freeboard))])


def cylinder(name: str, radius: float, draft: float, freeboard: float) -> Hull:
    return Hull(name, [Loft(prism(radius, radius, draft, freeboard), ROUND)])


WIGLEY = [(-1.2 * s / 6, 10.0, 1.25 * (1 - (s / 6) ** 2)) for s in range(6, -1, -1)]
V_BOTTOM = [(-0.45, 3.1, 0.0), (-0.1, 3.4, 1.05), (0.0, 3.42, 1.07), (0.6, 3.5, 1.15)]

HELD_OUT = [
    box("Raft", 3, 2, 0.1, 0.2),
    box("Pontoon", 6, 2.5, 0.25, 0.35),
    box("Barge", 30, 9, 1.8, 1.2),
    box("Laden barge", 18, 7, 2.6, 1.4),
    box("Crate", 1.2, 1, 0.25, 0.45),
    box("Ice floe", 8, 6, 0.9, 0.1),
    box("Plank", 4, 0.6, 0.08, 0.07),
    cylinder("Disc buoy", 1.5, 0.4, 0.4),
    cylinder("Can buoy", 0.7, 0.6, 0.6),
    Hull("Light ball", [Loft(rounded(0.8, 0.8, 0.8, 0.3), ROUND)]),
    Hull("Heavy ball", [Loft(rounded(0.8, 0.8, 0.8, -0.2), ROUND)]),
    Hull("Cone buoy", [Loft([(-1.0, 0, 0), (0, 1, 1), (0.4, 1.4, 1.4)], ROUND)]),
    Hull("Log", [Loft(rounded(2.5, 0.35, 0.35, -0.08, taper=0))]),
    Hull("Spheroid", [Loft(rounded(3, 0.9, 0.9, 0.1), ROUND)]),
    Hull("Wigley hull", [Loft([*WIGLEY, (0.9, 10, 1.25)], POINTED)]),
    Hull("Trawler", [Loft([*rounded(12, 3.4, 2.6, 0, 2.6, 0.15)[:8], (2, 12, 3.4)], (2.5, 1.6))]),
    Hull("V-bottom with a transom", [Loft(V_BOTTOM, (3, 1.3), has_transom=True)]),
    Hull("Lighter with a bow", [Loft(prism(10, 3, 1.1, 0.9), (2.5, 1.5), has_transom=True)]),
    Hull("Oval dock", [Loft(prism(6, 3.5, 0.5, 0.5), ROUND)]),
    Hull("Catamaran", [Loft(prism(5, 0.5, 0.45, 0.7), (4, 2), (0, y)) for y in (2, -2)]),
]
