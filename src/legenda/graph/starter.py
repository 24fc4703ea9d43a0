"""The starter graph, read from the text files in data/graph.

A file holds one paragraph a concept: its label, then indented `key: value` lines. The keys are
`definition`, `aliases`, `zh`, `zh-tw`, `parents`, `see` and `id`; lists are separated by
semicolons. `zh` lists the Chinese names, and `zh-tw` Taiwan's where that is another word.
`parents` are more general kinds or topics, and `see` holds both ways. When you change a label,
give its old slug as `id`, so that the concept keeps its IRI.
"""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from legenda import iris
from legenda.graph.concept_graph import ConceptGraph
from legenda.graph.slugs import slug
from legenda.records import Concept, Edge, Name

_KIND_LABELS = {
    "array-list": "Array",
    "linked-list": "Linked list",
    "binary-tree": "Binary tree",
    "non-binary-tree": "Tree (data structure)",
    "queue": "Queue",
    "stack": "Stack (data structure)",
    "directed-graph": "Directed graph",
    "undirected-graph": "Undirected graph",
    "deadlock": "Deadlock",
    "flow-chart": "Flowchart",
    "logic-circuit": "Logic circuit",
    "network-topology": "Network topology",
    "hash-table": "Hash table",
    "state-machine": "Finite-state machine",
    "uml-class": "Class diagram",
    "sequence-diagram": "Sequence diagram",
    "er-diagram": "Entity-relationship diagram",
    "neural-network": "Neural network",
    "matrix": "Matrix",
    "block-diagram": "Block diagram",
}
KIND_CONCEPTS = {kind: iris.CONCEPT + slug(label) for kind, label in _KIND_LABELS.items()}
"""The concept that each built-in kind of diagram shows, when nothing says more."""

_FOLDER = files("legenda") / "data" / "graph"
_RELATIONS = {"parents": iris.BROADER, "see": iris.RELATED}
_NAME_LANGUAGES = {"aliases": "en", "zh": "zh", "zh-tw": "zh-tw"}


@cache
def starter_graph() -> ConceptGraph:
    """The built-in concepts. An IRI ends in the concept's `id`, else in its label's slug."""
    entries = dict(starter_entries())
    iri_of = {
        label: iris.CONCEPT + (entry.get("id") or slug(label)) for label, entry in entries.items()
    }
    concepts = (_concept(iri_of[label], label, entry) for label, entry in entries.items())
    edges = (
        Edge(iri_of[label], relation, iri_of[other])
        for label, entry in entries.items()
        for key, relation in _RELATIONS.items()
        for other in _listed(entry, key)
    )
    return ConceptGraph(concepts, edges)


def starter_entries() -> Iterator[tuple[str, dict[str, str]]]:
    """Each concept's label and its lines, as the files give them."""
    for area in sorted(_FOLDER.iterdir(), key=lambda file: file.name):
        if area.name.endswith(".txt"):
            for paragraph in area.read_text(encoding="utf-8").strip().split("\n\n"):
                label, *lines = paragraph.splitlines()
                yield label, dict(line.strip().split(": ", 1) for line in lines)


def _concept(iri: str, label: str, entry: dict[str, str]) -> Concept:
    others = [
        Name(text, language)
        for key, language in _NAME_LANGUAGES.items()
        for text in _listed(entry, key)
    ]
    aliases = tuple(name.text for name in others)
    return Concept(iri, label, aliases, entry["definition"], (Name(label, "en"), *others))


def _listed(entry: dict[str, str], key: str) -> tuple[str, ...]:
    return tuple(entry[key].split("; ")) if key in entry else ()
