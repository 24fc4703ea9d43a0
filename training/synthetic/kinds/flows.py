"""Flow charts and sequence diagrams."""

from itertools import pairwise

from training.synthetic.geometry import Node
from training.synthetic.sketch import Sketch

_ACTIONS = (
    "i = i + 1|sum = sum + x|x = 0|count = 1|statement|Process|Do task|Update total|Loop body|"
    "Send order|Swap a, b|Check stock|n = n - 1|statements|Save record|Initialize|y = 2 * x"
)
_TESTS = "i < n?|x > 0|condition|Done?|Is it valid?|a == b|n % 2 == 0|More items?|test|Found?"
_TRANSFERS = "Read n|Print sum|Input x|Output y|Display result|Get a, b|print(i)"
_DIALOGUES = (
    "Client,Server,Proxy,DNS,Cache;SYN,SYN+ACK,ACK,FIN,Request,Response,GET /,200 OK,Data|"
    "Sender,Receiver,Router,Host C,Host D;Frame 0,ACK 0,Frame 1,ACK 1,seq=1,timeout,NAK|"
    "User,:Browser,:Service,:Database,:Auth;login(),query(),result,validate(),ok,save(item),show()|"
    "Alice,Bob,Carol,Bank,KDC;Hello,nonce,key,prepare,commit,vote yes,ack|"
    "Customer,:Order,:Shop,:Payment,:Stock;1: order(),2: pay(),3: confirm,create,getPrice(),receipt"
)


class _Chart:
    """A flow chart that grows from its last node, downwards or to the right."""

    def __init__(self, s: Sketch) -> None:
        dice = s.dice
        self.s = s
        self.ahead, self.aside = (1j, dice.choice([1, 1, -1])) if dice.chance(0.7) else (1, 1j)
        self.pitch = dice.uniform(72, 92) if self.ahead == 1j else dice.uniform(150, 175)
        self.reach = dice.uniform(135, 170) if self.ahead == 1j else dice.uniform(85, 110)
        self.answers = dice.word("Yes,No|yes,no|True,False|true,false|Y,N|T,F").split(",")
        self.by_role, self.blank = dice.chance(0.6), dice.chance(0.06)
        self.terminal = dice.word("pill|pill|ellipse|dot")
        self.last = self._end(0, dice.word("Start|START|Begin|start"))
        self.answer = ""

    def finish(self) -> None:
        self._advance(self._end(self._next(), self.s.dice.word("End|Stop|END|Done")))

    def step(self) -> None:
        shape = self.s.dice.word("box|box|slant")
        self._advance(self._shape(self._next(), shape))

    def choice(self) -> None:
        test = self._test()
        merge = test.centre + 1.7 * self.pitch * self.ahead
        sides = self.s.dice.choice([(1, -1), (1, 0)])
        for side, answer in zip(sides, self.answers, strict=True):
            corner = test.centre + side * self.reach * self.aside * (1 if sides[1] else 1.1)
            branch = self._shape(corner + self.pitch * self.ahead, "box")
            self._route(test, [corner] * abs(side), branch, answer)
            self.s.line(
                [branch.rim(corner + 999 * self.ahead), corner + merge - test.centre, merge]
            )
        self.last = Node(merge, 0.1 + 0.1j)

    def repeat(self) -> None:
        test, self.answer = self._test(), self.answers[0]
        for _ in range(self.s.dice.randint(1, 2)):
            self.step()
        body, lane = self.last, self.reach * self.aside * 0.75
        self._route(body, [body.centre - lane, test.centre - lane], test, "")
        leave = body.centre + 0.6 * self.pitch * self.ahead
        self.s.line([test.rim(test.centre + lane), test.centre + lane, leave + lane, leave])
        self.s.text(
            test.centre + 0.8 * lane, self.answers[1], -1j if self.ahead == 1j else 1, scale=0.85
        )
        self.last = Node(leave, 0.1 + 0.1j)

    def exit(self) -> None:
        test = self._test()
        self._route(
            test,
            [],
            self._shape(test.centre + 1.2 * self.reach * self.aside, "box"),
            self.answers[0],
        )
        self.answer = self.answers[1]

    def _test(self) -> Node:
        self._advance(self._shape(self._next(), "diamond"))
        return self.last

    def _next(self) -> complex:
        return self.last.centre + self.pitch * self.ahead * (1 if abs(self.last.size) > 1 else 0.7)

    def _advance(self, node: Node) -> None:
        self._route(self.last, [], node, self.answer)
        self.last, self.answer = node, ""

    def _route(self, source: Node, corners: list[complex], target: Node, label: str) -> None:
        stops = [source.centre, *corners, target.centre]
        path = [source.rim(stops[1]), *corners, target.rim(stops[-2])]
        self.s.arrow(path)
        level = abs((path[1] - path[0]).imag) < 1
        self.s.text((path[0] + path[1]) / 2, label, -1j if level else 1, scale=0.85)

    def _shape(self, centre: complex, shape: str) -> Node:
        role, words = {"box": (0, _ACTIONS), "diamond": (1, _TESTS), "slant": (2, _TRANSFERS)}[
            shape
        ]
        label = "" if self.blank else self.s.dice.word(words)
        size = 122 + 62j if shape == "diamond" else 112 + 38j
        return self.s.node(centre, label, shape, size, self.s.style.fills[role * self.by_role])

    def _end(self, centre: complex, label: str) -> Node:
        if self.terminal == "dot":
            return self.s.dot(centre, 8)
        return self.s.node(
            centre, label, self.terminal, 84 + 34j, self.s.style.fills[3 * self.by_role]
        )


def flow_chart(s: Sketch) -> None:
    chart = _Chart(s)
    parts = [
        s.dice.choice([chart.choice, chart.repeat, chart.exit])
        for _ in range(s.dice.choice([1, 1, 1, 2]))
    ]
    steps = [chart.step] * s.dice.randint(0, 2)
    for part in [*steps, *parts] if s.dice.chance(0.9) else [chart.step] * 3:
        part()
    chart.finish()


def sequence_diagram(s: Sketch) -> None:
    dice, uml = s.dice, s.dice.chance(0.55)
    cast, messages = (part.split(",") for part in dice.word(_DIALOGUES).split(";"))
    count, turns = dice.randint(2, 5) if uml else dice.choice([2, 2, 2, 3]), dice.randint(3, 8)
    gap, pitch = dice.uniform(115, 160) if uml else dice.uniform(150, 260), dice.uniform(34, 52)
    bottom, slope = (turns + 1.4) * pitch, 0 if uml else dice.choice([0, 0.5, 0.8, 0.8]) * pitch
    bars, footed = uml and dice.chance(0.65), uml and dice.chance(0.25)
    for index, name in enumerate(cast[:count]):
        x = index * gap
        s.line([x + 16j, complex(x, bottom)], weight=1 if uml else 1.5, dashed=uml and not footed)
        for y in (0, bottom)[: 1 + footed]:
            s.node(complex(x, y), name, "box" if uml or gap < 175 else "bare")
        if bars:
            s.node(
                complex(x, bottom * 0.55),
                "",
                "box",
                complex(11, bottom * dice.uniform(0.4, 0.75)),
                s.style.fills[2],
            )
    stops = [0]
    for _ in range(turns):
        stops.append(
            dice.choice(
                [k for k in (stops[-1] - 1, stops[-1] + 1, stops[-1] + 1) if 0 <= k < count]
            )
        )
    for turn, (source, target) in enumerate(pairwise(stops), 1):
        start = complex(source * gap, (turn + 0.3) * pitch)
        end = complex(target * gap, start.imag + slope)
        s.arrow([start, end], dice.choice([None, s.style.accent]), dashed=uml and target < source)
        s.text((start + end) / 2 - 0.12j * slope, dice.choice(messages), -1j, scale=0.85)
    if not uml and dice.chance(0.4):
        s.arrow([complex(-40, pitch), complex(-40, bottom * 0.7)])
        s.text(complex(-42, bottom * 0.4), "Time", -1)
