"""The kinds of diagram that the shipped recogniser knows."""

from legenda.records import NO_DIAGRAM

PAPER_KINDS = (
    "array-list",
    "linked-list",
    "binary-tree",
    "non-binary-tree",
    "queue",
    "stack",
    "directed-graph",
    "undirected-graph",
    "deadlock",
    "flow-chart",
    "logic-circuit",
    "network-topology",
)
"""The twelve of the linking paper."""

KINDS = (
    *PAPER_KINDS,
    "hash-table",
    "state-machine",
    "uml-class",
    "sequence-diagram",
    "er-diagram",
    "neural-network",
    "matrix",
    "block-diagram",
    NO_DIAGRAM,
)
