"""Rule 2, with each figure's concept withheld from the graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.link_figures import Seen, linked, recognised, true_concept
from benchmarks.report import arguments, publish, table
from legenda import iris
from legenda.graph import ConceptGraph, starter_graph
from legenda.linking import load_linker
from legenda.linking.base import RULE_2, given_entity
from legenda.linking.scoring import is_right
from legenda.records import Concept, LinkedFigure
from legenda.text import bare_name


@dataclass(frozen=True)
class Outcome:
    setting: str
    fired: bool
    """Rule 2 proposed the withheld concept."""
    under_ancestor: bool
    beside_neighbour: bool


def outcomes(pairs: Sequence[Seen], graph: ConceptGraph) -> Iterator[Outcome]:
    by_concept: dict[Concept, list[Seen]] = defaultdict(list)
    for figure, seen in pairs:
        if concept := true_concept(figure.labels, graph):
            by_concept[concept].append((figure, seen))
    for concept, figures in by_concept.items():
        entity = bare_name(concept.label)
        lacking = graph.without([concept.iri])
        if lacking.named(entity):  # A homonym remains, so the graph does not lack the entity.
            continue
        told = [(figure, given_entity(entity, seen.size)) for figure, seen in figures]
        default, velr = load_linker(None, lacking), load_linker("velr", lacking)
        for setting, results in {
            "`velr`, with `--entity`": linked(velr, told),
            "`default`, with `--entity`": linked(default, told),
            "`default`, from the figure alone": linked(default, figures),
        }.items():
            yield from (_outcome(setting, one, concept, graph) for one in results)


def _outcome(setting: str, one: LinkedFigure, withheld: Concept, graph: ConceptGraph) -> Outcome:
    link = one.link
    if link.rule != RULE_2 or not is_right(link.concept, one.figure.labels):
        return Outcome(setting, False, False, False)
    edges = [each.edge for each in link.added if each.edge.relation != iris.DEPICTION]
    ends = {end for edge in edges[:1] for end in (edge.head, edge.tail)}
    above = not ends.isdisjoint(graph.ancestors(withheld.iri))
    return Outcome(
        setting, True, above, not above and bool(ends & {*graph.neighbours(withheld.iri)})
    )


def rows(results: Sequence[Outcome]) -> Iterator[list[object]]:
    for setting in dict.fromkeys(one.setting for one in results):
        own = [one for one in results if one.setting == setting]
        fired = sum(one.fired for one in own)
        above = sum(one.under_ancestor for one in own)
        beside = sum(one.beside_neighbour for one in own)
        yield [setting, len(own), fired, above, beside, fired - above - beside]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    graph, test = starter_graph(), recognised([data / "figures" / "test.jsonl"])
    unprompted = sum(one.link.rule == RULE_2 for one in linked(load_linker(None, graph), test))
    headers = (
        "method",
        "figures",
        "proposed",
        "tied to an ancestor",
        "to a neighbour",
        "elsewhere",
    )
    publish(
        "link_unknown",
        "Figures of a concept that the graph lacks",
        "Each test figure's concept is taken out of the starter graph. The table counts how "
        "often it is proposed again, which is the linking paper's Rule 2, and where it is then "
        "tied in.",
        table(headers, rows(list(outcomes(test, graph)))),
        f"With nothing withheld, Rule 2 fires for {unprompted} of the {len(test)} figures.",
    )


if __name__ == "__main__":
    main()
