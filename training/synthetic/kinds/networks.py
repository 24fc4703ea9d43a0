"""Computer networks."""

from itertools import combinations, pairwise

from training.synthetic.geometry import Node, arc, around, stretch
from training.synthetic.kinds.graphs import layout
from training.synthetic.sketch import Sketch
from training.synthetic.style import BLACK, WHITE, mix

_HOSTS = "monitor|monitor|desktop|desktop|laptop|server|plain"
_HUBS = "router|router|switch|switch|cloud|server|wireless"
_CAPTIONS = {
    "router": "Router|R{}|R{}|",
    "switch": "Switch|Hub|S{}|",
    "server": "Server|DNS|Web server|",
    "wireless": "AP|Wi-Fi|",
}


def _solid(s: Sketch, centre: complex, size: complex, depth: complex) -> Node:
    """A cuboid, seen from above and to the right."""
    front, fill = Node(centre, size), s.style.fills[1]
    for start, end, shade in (
        (front.at(-1, -1), front.at(1, -1), WHITE),
        (front.at(1, -1), front.at(1, 1), BLACK),
    ):
        s.polygon([start, start + depth, end + depth, end], mix(fill, shade, 0.25))
    s.polygon([front.at(-1, -1), front.at(1, -1), front.at(1, 1), front.at(-1, 1)], fill)
    return front


def _computer(s: Sketch, centre: complex, sort: str) -> None:
    casing = mix(s.style.ink, s.style.paper, 0.25)
    if sort == "desktop":
        _solid(s, centre + 32 + 2j, 13 + 38j, 5 - 4j)
    s.node(centre - 5j, "", "box", 46 + 33j, casing)
    s.node(centre - 5j, "", "box", 39 + 26j, s.style.fills[0])
    if sort != "laptop":
        s.patch(
            [
                centre + point
                for point in (-3 + 11j, 3 + 11j, 4 + 17j, 13 + 20j, -13 + 20j, -4 + 17j)
            ],
            casing,
        )
    if sort != "monitor":
        hinge = centre + (12j if sort == "laptop" else 22j)
        s.polygon(
            [hinge - 22, hinge + 22, hinge + 29 + 10j, hinge - 29 + 10j], mix(casing, WHITE, 0.6)
        )


def _router(s: Sketch, centre: complex) -> None:
    fill = s.style.fills[1]
    s.polygon(
        [centre + stretch(p, 1 + 0.45j) + 9j for p in arc(0, 27, 0.25, 0.75)]
        + [centre - 27 - 5j, centre + 27 - 5j],
        fill,
    )
    s.node(centre - 5j, "", "ellipse", 54 + 25j, mix(fill, WHITE, 0.2))
    for corner in (14 + 6j, 14 - 6j, -14 + 6j, -14 - 6j):
        tip = centre - 5j + corner
        s.line([centre - 5j + corner / 4, tip, tip - corner.real / 3], s.lettering_on(fill), 1.3)


def _device(s: Sketch, centre: complex, sort: str, caption: str) -> None:
    if sort in ("cloud", "plain"):
        name = s.dice.word("Internet|Network|ISP|LAN|WAN") if sort == "cloud" else caption or "Host"
        s.node(centre, name, *(("cloud", 112 + 68j) if sort == "cloud" else ("box", 0)))
        return
    if sort == "router":
        _router(s, centre)
    elif sort == "server":
        front = _solid(s, centre, 27 + 50j, 11 - 8j)
        for down in (-0.7, -0.45, -0.2):
            s.line([front.at(-0.7, down), front.at(0.7, down)])
    elif sort in ("switch", "wireless"):
        _solid(s, centre + 4j, 60 + 16j, 13 - 11j)
        for port in range(-2, 3):
            s.dot(centre + 4j + 10 * port, 2.2)
        for radius in (8, 15, 22) * (sort == "wireless"):
            s.line(arc(centre - 14j, radius, -0.13, 0.13, 6))
    else:
        _computer(s, centre, sort)
    s.text(centre + 30j, caption, 1j, scale=0.85)


def _network(
    s: Sketch, hosts: list[complex], hubs: list[complex], links: list[tuple[complex, complex]]
) -> None:
    dice = s.dice
    colour, weight = dice.choice([None, s.style.accent]), dice.uniform(1, 1.8)
    for link in links:
        s.line(link, colour, weight)
    sort, mixed = dice.word(_HOSTS), dice.chance(0.35)
    name = dice.word("||PC{}|Host {}|H{}|Node {}|192.168.1.{}|10.0.0.{}|Client")
    for index, host in enumerate(hosts, 1):
        _device(s, host, dice.word(_HOSTS) if mixed else sort, name.format(index))
    sort = dice.word(_HUBS)
    for index, hub in enumerate(hubs, 1):
        sort = dice.word(_HUBS) if mixed else sort
        _device(s, hub, sort, dice.word(_CAPTIONS.get(sort, "")).format(index))


def classic_topology(s: Sketch) -> None:
    plan, count = s.dice.word("star|star|ring|circle|mesh"), s.dice.randint(4, 7)
    radii = complex(s.dice.uniform(120, 170), s.dice.uniform(110, 135))
    hosts = [stretch(around(index, count), radii) for index in range(count)]
    if plan == "circle":
        s.frame(Node(0, 1.2 * radii, "ellipse"))
    links = {
        "star": [(0j, host) for host in hosts],
        "ring": list(pairwise([*hosts, hosts[0]])),
        "circle": [(0.6 * host, host) for host in hosts],
        "mesh": list(combinations(hosts, 2)),
    }
    _network(s, hosts, [0j] * (plan == "star"), links[plan])


def bus_topology(s: Sketch) -> None:
    count, both = s.dice.randint(3, 7), s.dice.chance(0.6)
    hosts = [
        complex(index * (62 if both else 95), 75 * (-1) ** (index * both + 1))
        for index in range(count)
    ]
    ends = [-50 + 0j, hosts[-1].real + 50 + 0j]
    s.line(ends, weight=s.dice.uniform(1.5, 4))
    for end in ends:
        s.node(end, "", "box", 9 + 18j, s.style.ink)
    _network(s, hosts, [], [(host, complex(host.real)) for host in hosts])


def tiered_network(s: Sketch) -> None:
    groups, size, turn = s.dice.randint(2, 3), s.dice.randint(2, 3), s.dice.choice([1, 1, -1j])
    hosts = [
        complex(85 * (index - (groups * size - 1) / 2), 220) * turn
        for index in range(groups * size)
    ]
    hubs = [sum(hosts[group * size :][:size]) / size - 115j * turn for group in range(groups)]
    links = [(host, hubs[index // size]) for index, host in enumerate(hosts)]
    links += [(hub, 0j) for hub in (*hubs, -100j * turn)]
    _network(s, hosts, [*hubs, 0j], links)
    _device(s, -100j * turn, "cloud", "")


def internetwork(s: Sketch) -> None:
    points, edges = layout(s.dice, s.dice.randint(3, 6))
    hubs = [stretch(point, 140 + 110j) for point in points]
    middle, shape = sum(hubs) / len(hubs), s.dice.word("cloud|ellipse||")
    ordered = sorted(hubs, key=lambda hub: hub.real)
    if shape:
        size = complex(
            ordered[-1].real - ordered[0].real + 150,
            2 * max(abs((hub - middle).imag) for hub in hubs) + 140,
        )
        s.node(middle, "", shape, size, mix(s.style.fills[0], s.style.paper, 0.6))
    stubs = [
        (hub, hub + complex(side * 135, rise))
        for hub, side in ((ordered[0], -1), (ordered[-1], 1))
        for rise in s.dice.choice([[0], [-50, 50]])
    ]
    _network(s, [host for _, host in stubs], hubs, [(hubs[a], hubs[b]) for a, b in edges] + stubs)
