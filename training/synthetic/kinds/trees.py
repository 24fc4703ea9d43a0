"""Binary trees, and trees in which some node has more than two children."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from training.synthetic.dice import Dice
from training.synthetic.geometry import Node, elbow
from training.synthetic.sketch import Sketch

_TOPICS = (
    "Animal,Mammal,Bird,Fish,Cat,Dog,Reptile,Insect,Owl,Trout,Lion,Ant|"
    "/,usr,etc,home,bin,var,lib,tmp,dev,src,docs,local|html,head,body,div,p,ul,li,a,h1,img,meta|"
    "CEO,Sales,Finance,R&D,Support,Legal,Europe,Asia,Design,Audit|S,NP,VP,Det,N,V,PP,Adj,the,saw|"
    "Book,Part 1,Part 2,Ch. 1,Ch. 2,Ch. 3,Sec. 1,Sec. 2,Index|expr,term,+,factor,id,(,),*,num|"
    "f(5),f(4),f(3),f(2),f(1),f(0)"
)


@dataclass(eq=False)
class Branch:
    depth: int
    slot: int = 0
    """In a binary tree, 0 for a left child and 1 for a right one."""
    children: list["Branch"] = field(default_factory=list)
    x: float = 0

    def walk(self) -> list["Branch"]:
        """The subtree, level by level."""
        found = [self]
        for branch in found:
            found.extend(branch.children)
        return found


def _grow_binary(dice: Dice) -> Branch:
    depth, density = dice.choice([1, 2, 2, 2, 3, 3, 3, 4]), dice.choice([0.55, 0.7, 0.85, 1])
    columns, halving = count(), dice.chance(0.5) and depth < 4

    def grow(level: int, slot: int, x: float) -> Branch:
        branch = Branch(level, slot)
        for side in (0, 1):
            if side:
                branch.x = x if halving else 0.62 * next(columns)
            if level < depth and (not level or dice.chance(min(density, 2.4 / level))):
                branch.children.append(
                    grow(level + 1, side, x + (side - 0.5) * 2 ** (depth - level - 1))
                )
        return branch

    return grow(0, 0, 0)


def _grow_bushy(dice: Dice, depth: int, widths: list[int]) -> Branch:
    columns = count()

    def grow(level: int) -> Branch:
        number = dice.choice(widths if level else [3, 3, 3, 4, 5]) * (level < depth)
        children = [grow(level + 1) for _ in range(min(number, 2) if level > 1 else number)]
        x = (children[0].x + children[-1].x) / 2 if children else next(columns)
        return Branch(level, children=children, x=x)

    return grow(0)


def _draw(
    s: Sketch, root: Branch, place: Callable[[Branch], Node], edge_labels: str = ""
) -> dict[Branch, Node]:
    nodes = {branch: place(branch) for branch in root.walk()}
    directed, marked = s.dice.chance(0.25), s.dice.choice([0, 0, 0, 0.25])
    for branch, node in nodes.items():
        for child in branch.children:
            label = (
                s.dice.choice(edge_labels)
                if len(edge_labels) > 2
                else edge_labels[child.slot :][:1]
            )
            s.connect(node, nodes[child], label, directed=directed, marked=s.dice.chance(marked))
    return nodes


def _annotate(s: Sketch, nodes: dict[Branch, Node]) -> None:
    note, ordered = s.dice.randrange(9), list(nodes.values())
    if note == 0:
        s.point_at(ordered[0].at(1, 0), s.dice.word("root|Root|root node"), 1, s.style.accent)
        s.point_at(ordered[-1].at(0, 1), s.dice.word("leaf|child|Leaves|node"), 1j, s.style.accent)
    elif note == 1:
        right, word = s.bounds().at(1, 0).real + 30, s.dice.word("Level|depth|level|h =")
        for depth, y in {branch.depth: node.centre.imag for branch, node in nodes.items()}.items():
            s.text(complex(right, y), f"{word} {depth}", 1)
    elif note == 2:
        for node in ordered:
            s.text(node.at(0.8, -0.7), s.dice.word("0|0|1|-1|2|3"), 1 - 1j, s.style.accent, 0.75)


def _round_tree(s: Sketch, root: Branch, labels: list[str], edge_labels: str, look: str) -> None:
    dice, names = s.dice, iter(labels)
    side = dice.uniform(28, 42)
    pitch = complex(side * dice.uniform(1.15, 1.8), side * dice.uniform(1.3, 2.2))
    highlight, width = dice.choice([0, 0, 0.3]), side * (1.4 if look == "oval" else 1)

    def place(branch: Branch) -> Node:
        centre = complex(branch.x * pitch.real * width / side, branch.depth * pitch.imag)
        label, fill, shape = (
            next(names),
            s.fill(highlight),
            look if look in ("box", "bare") else "ellipse",
        )
        if look == "dots":
            return s.dot(centre, 6)
        if look == "red-black":
            fill = (215, 35, 35) if branch.depth and dice.chance(0.4) else (25, 25, 25)
        elif look in ("triangle", "leaves") and not branch.children:
            shape = "box" if look == "leaves" else look
        return s.node(centre, label or "x" * (look == "bare"), shape, complex(width, side), fill)

    _annotate(s, _draw(s, root, place, edge_labels))


def binary_tree(s: Sketch) -> None:
    dice, root = s.dice, _grow_binary(s.dice)
    branches = root.walk()
    labels = dice.values(len(branches), wordy=False)
    if dice.chance(0.1):
        labels = [dice.word("+|-|*|/" if branch.children else "a|b|3|7|x") for branch in branches]
    look = dice.word("round|" * 9 + "oval|oval|box|bare|dots|red-black|triangle|leaves")
    _round_tree(s, root, labels, "01" * dice.chance(0.12), look)


def pointer_tree(s: Sketch) -> None:
    """A binary tree of records, each with a left and a right pointer."""
    branches = _grow_binary(s.dice).walk()
    centres = {branch: complex(branch.x * 84, branch.depth * 72) for branch in branches}
    for branch, label in zip(branches, s.dice.values(len(branches), wordy=False), strict=True):
        s.cells(centres[branch] - 24, ["", label, ""], 24 + 28j)
        for child in branch.children:
            s.arrow([s.dot(centres[branch] + 48 * child.slot - 24).centre, centres[child] - 14j])


def bushy_tree(s: Sketch) -> None:
    dice = s.dice
    root = _grow_bushy(dice, dice.choice([1, 2, 2, 2, 3, 3]), [0, 0, 1, 2, 3, 3])
    look = dice.word("round|" * 7 + "oval|oval|box|bare|dots")
    _round_tree(
        s, root, dice.values(len(root.walk()), wordy=False), "abcenorst" * dice.chance(0.15), look
    )


def hierarchy(s: Sketch) -> None:
    """Named things: a taxonomy, a parse, folders."""
    dice, root = s.dice, _grow_bushy(s.dice, s.dice.choice([2, 2, 3]), [0, 1, 2, 2, 3])
    topic, shape = dice.word(_TOPICS).split(","), dice.word("box|box|rounded|ellipse|bare")
    sideways, by_level, drop = dice.chance(0.25), dice.chance(0.5), dice.uniform(62, 100)
    width = max(s.measure(word).real for word in topic) + 14

    def place(branch: Branch) -> Node:
        centre = complex(branch.x * (width + 10), branch.depth * drop)
        centre = complex(branch.depth * (width + 50), branch.x * 40) if sideways else centre
        label = dice.choice(topic[1:]) if branch.depth else topic[0]
        return s.node(
            centre, label, shape, complex(width, 30), s.style.fills[branch.depth * by_level]
        )

    if dice.chance(0.6):
        _draw(s, root, place)
        return
    nodes, way = {branch: place(branch) for branch in root.walk()}, (1, 0) if sideways else (0, 1)
    for branch, node in nodes.items():
        for child in branch.children:
            s.line(elbow(node.at(*way), nodes[child].at(-way[0], -way[1]), upright=not sideways))


def b_tree(s: Sketch) -> None:
    dice, root = s.dice, _grow_bushy(s.dice, s.dice.choice([1, 1, 2]), [2, 3])
    keys, slots, joined = (
        count(dice.randint(1, 20), dice.randint(2, 5)),
        dice.randint(2, 3),
        dice.chance(0.3),
    )
    draw, linked, drop = dice.choice([s.line, s.arrow]), dice.chance(0.3), dice.uniform(70, 110)
    centres = {b: complex(b.x * (28 * slots + 24), b.depth * drop) for b in root.walk()}
    for branch, centre in centres.items():
        size = len(branch.children) - 1 if branch.children else dice.randint(1 + linked, slots)
        labels = [str(next(keys)) for _ in range(size)]
        if joined:
            s.node(centre, "  ".join(labels), "pill", complex(28 * size + 8, 28))
        else:
            s.cells(centre - 14 * (size - 1), labels, 28 + 28j)
        for index, child in enumerate(branch.children):
            draw([centre + complex(28 * index - 14 * size, 14), centres[child] - 14j])
        if linked and not branch.children:
            s.arrow([centre + 14 * size, centre + 14 * slots + 24])
