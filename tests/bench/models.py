"""The benchmarks' models, at any size."""

LADDER_OUTPUTS = ["l1.f", "c1.e"]


def ladder(sections: int, kind: str = "linear") -> str:
    """A line of RLC sections, six elements each, switched on to 1 V.

    In a `stiff` one every second capacitor is tiny and nearly shorted. A `nonlinear` one has a cubic
    term in each series resistor, and a `kinked` one a square law.
    """
    series = {"nonlinear": "e = 0.1 * f + 500 * f^3", "kinked": "e = 0.1 * f + 5 * f * abs(f)"}
    lines = ["Se n0(1)", "simulate(stop = 0.01)", "plot " + ", ".join(LADDER_OUTPUTS)]
    for k in range(1, sections + 1):
        capacitance, leak = (1e-12, 1) if kind == "stiff" and k % 2 == 0 else (1e-6, 1e4)
        lines += [f"1 b{k}", f"I l{k}(1e-3)", f"R r{k}({series.get(kind, 0.1)})"]
        lines += [f"0 n{k}", f"C c{k}({capacitance})", f"R g{k}({leak})"]
        lines += [f"n{k - 1} -> b{k} -> l{k}, r{k}, n{k}", f"n{k} -> c{k}, g{k}"]
    return "\n".join(lines) + "\n"


def mesh(side: int) -> str:
    """A square grid of resistors, one algebraic loop, that charges a capacitor in its far corner."""
    last = f"n{side - 1}_{side - 1}"
    lines = ["Se supply(1)", "1 feed", "R inner(1)", "supply -> feed -> inner, n0_0"]
    lines += ["C store(1)", f"{last} -> store", "simulate(stop = 10)", "plot store.e"]
    for i in range(side):
        for j in range(side):
            lines.append(f"0 n{i}_{j}")
            for way, other in ("a", (i + 1, j)), ("b", (i, j + 1)):
                if max(other) < side:
                    link = f"{way}{i}_{j}"
                    lines += [f"1 {link}", f"R r{link}({1 + (3 * i + j) % 5 / 4})"]
                    lines.append(f"n{i}_{j} -> {link} -> r{link}, n{other[0]}_{other[1]}")
    return "\n".join(lines) + "\n"


def gear_train(gears: int) -> str:
    """Rigid gears in a row: one state, and every other inertia dependent."""
    lines = ["Se torque(1)", "1 w0", "I j0(1)", "R drag(1)", "torque -> w0 -> j0, drag", "plot j0.f"]
    for k in range(1, gears + 1):
        lines += [f"TF g{k}({1.25 if k % 2 else 0.8})", f"1 w{k}", f"I j{k}(0.01)"]
        lines.append(f"w{k - 1} -> g{k} -> w{k} -> j{k}")
    return "\n".join(lines) + "\n"


def ladder_in_modelica(sections: int) -> str:
    """The linear ladder's state equations, which spares OpenModelica all sorting out of connectors."""
    lines = ["model Ladder"]
    lines += [f"  Real {x}{k}(start = 0, fixed = true);" for k in range(1, sections + 1) for x in "iv"]
    lines.append("equation")
    for k in range(1, sections + 1):
        before = f"v{k - 1}" if k > 1 else "1"
        after = f"i{k + 1}" if k < sections else "0"
        lines.append(f"  1e-3 * der(i{k}) = {before} - v{k} - 0.1 * i{k};")
        lines.append(f"  1e-6 * der(v{k}) = i{k} - {after} - v{k} / 1e4;")
    return "\n".join([*lines, "end Ladder;\n"])
