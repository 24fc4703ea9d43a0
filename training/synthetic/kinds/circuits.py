"""Logic circuits."""

from dataclasses import dataclass

from training.synthetic.geometry import arc, curve, elbow
from training.synthetic.kinds.arrays import grid
from training.synthetic.sketch import Sketch

_GATES = "AND|AND|OR|OR|NAND|NOR|XOR|NOT"
_IEC = {"AND": "&", "NAND": "&", "OR": ">=1", "NOR": ">=1", "XOR": "=1", "NOT": "1"}


@dataclass(frozen=True)
class Gate:
    inputs: tuple[complex, ...]
    output: complex


def _gate(s: Sketch, centre: complex, name: str, look: str) -> Gate:
    """A gate in its distinctive shape, `named` inside or not, or as an `iec` rectangle."""
    back = curve(-24 + 20j, -8, -24 - 20j)
    if look == "iec":
        body = [-22 - 26j, 24 - 26j, 24 + 26j, -22 + 26j]
    elif name == "NOT":
        body = [-14 - 17j, 24, -14 + 17j]
    elif name.endswith("AND"):
        body = [-22 + 20j, -22 - 20j, *arc(4, 20, 0, 0.5)]
    else:
        body = [*back, *curve(-24 - 20j, 10 - 22j, 24), *curve(24, 10 + 22j, -24 + 20j)]
    pins = (0j,) if name == "NOT" else (-10j, 10j)
    for pin in pins:
        s.line([centre + pin - 36, centre + pin - 10])
    s.line([centre + 20, centre + 40])
    fill = s.fill()
    s.polygon([centre + point for point in body], fill)
    if name == "XOR" and look != "iec":
        s.line([centre + point - 7 for point in back])
    if name.startswith("N"):
        s.node(centre + 28, "", "ellipse", 8 + 8j, s.style.paper)
    label = {"iec": _IEC[name], "named": name}.get(look, "")
    s.text(centre, label, 0, s.lettering_on(fill), 0.9 if look == "iec" else 0.65)
    return Gate(tuple(centre + pin - 36 for pin in pins), centre + 40)


def _look(s: Sketch) -> str:
    return s.dice.word("plain|plain|plain|plain|plain|named|iec")


def gate_network(s: Sketch) -> None:
    dice, look, ends = s.dice, _look(s), []
    depth, pitch = dice.choice([1, 1, 2, 2, 3]), dice.uniform(95, 130)

    def feed(centre: complex, level: int) -> Gate:
        gate = _gate(s, centre, dice.word(_GATES) if level else dice.word("OR|AND|XOR|NAND"), look)
        for pin in gate.inputs:
            if level < depth and dice.chance(0.85 - 0.15 * level):
                rise = (pin - centre).imag * 1.7 * 2 ** (depth - level) * 1j
                s.line(elbow(feed(centre - pitch + rise, level + 1).output, pin))
            else:
                ends.append(pin)
        return gate

    output = feed(0, 0).output
    s.line([output, output + 20])
    s.text(output + 20, dice.word("Y|Q|F|Out|Z|Sum|Output"), 1)
    names, whole, railed = (
        dice.word("ABCDEFGHIJKLMNOP|abcdefghijklmnop"),
        s.bounds(),
        dice.chance(0.4),
    )
    left = whole.at(-1, 0).real - 20
    for index, pin in enumerate(ends):
        start = complex(left - 20 * (index % 3) * railed, pin.imag)
        s.line([start, pin])
        if railed:
            s.dot(start)
        else:
            s.text(start, names[index], -1)
    for rail in range(3 * railed):
        top = complex(left - 20 * rail, whole.at(0, -1).imag - 10)
        s.line([top, top + 1j * (whole.size.imag + 20)])
        s.text(top, names[rail], -1j)


def single_gate(s: Sketch) -> None:
    name = s.dice.word(_GATES)
    gate = _gate(s, 0, name, _look(s))
    for pin, label in zip(gate.inputs, "AB", strict=False):
        s.text(pin, label, -1, scale=0.8)
    s.text(gate.output, s.dice.word("Y|Q|out"), 1, scale=0.8)
    s.text(32j, s.dice.choice(["", name, f"{name} gate"]), 1j, scale=0.8)
    if s.dice.chance(0.3):
        rows = [["A", "B", "Y"], *([*f"{case:02b}", s.dice.word("0|1")] for case in range(4))]
        grid(s, 110 - 44j, rows, 22, "cells")


def latch(s: Sketch) -> None:
    name, look, gated = s.dice.word("NAND|NOR"), _look(s), s.dice.chance(0.5)
    for side, labels in ((-1, "SQ"), (1, ["R", "Q'"])):
        gate = _gate(s, 48j * side, name, look)
        outer, inner = gate.inputs[::-side]
        s.line([gate.output, gate.output + 45])
        s.line(
            [
                s.dot(gate.output + 12).centre,
                52 + 22j * side,
                -46 - 22j * side,
                -46 - 38j * side,
                inner.conjugate(),
            ]
        )
        s.text(gate.output + 45, labels[1], 1)
        s.line([outer, outer - 36])
        if gated:
            outer, clock = _gate(s, outer - 76, "AND", look).inputs[::-side]
            s.line([clock, clock.real, clock.real - 36])
            s.line([outer, outer - 36])
        s.text(outer - 36, labels[0], -1)


def register(s: Sketch) -> None:
    """Flip-flops on one clock."""
    pins, count = s.dice.word("D|D|JK|T|SR"), s.dice.randint(1, 4)
    for index in range(count):
        chip = s.node(115 * index, "", "box", 66 + 88j, s.style.fills[0])
        colour, clock = s.lettering_on(s.style.fills[0]), chip.at(-1, 0)
        for down, left, right in ((-0.6, pins[0], "Q"), (0.6, pins[1:], "Q'")):
            s.text(chip.at(-1, down), left, 1, colour)
            s.text(chip.at(1, down), right, -1, colour)
        s.line([clock - 7j, clock + 11, clock + 7j], colour)
        s.line([clock, clock - 16, s.dot(clock - 16 + 72j).centre, -80 + 72j])
        s.line([chip.at(-1, -0.6) - 49, chip.at(-1, -0.6)])
        tap = s.dot(chip.at(1, -0.6) + 22).centre
        s.line([chip.at(1, -0.6), tap, tap - 40j])
        s.text(tap - 40j, f"Q{index}", -1j)
    s.text(-80 + 72j, s.dice.word("CLK|Clock|clk"), -1)


def multiplexer(s: Sketch) -> None:
    count = s.dice.choice([2, 4, 4])
    body = s.node(0, s.dice.word("MUX|"), "wedge", complex(54, 50 + 22 * count))
    for index in range(count):
        pin = body.at(-1, 1.5 * (index + 0.5) / count - 0.75)
        s.line([pin - 40, pin])
        s.text(pin - 40, f"I{index}", -1)
    s.line([body.at(0, 0.78), body.at(0, 1) + 24j])
    s.text(body.at(0, 1) + 24j, s.dice.word("S|sel"), 1j)
    s.line([body.at(1, 0), _gate(s, 100 + 10j, s.dice.word("AND|OR|XOR"), "plain").inputs[0]])
