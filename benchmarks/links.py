"""How often a figure gets the right concept, and how far its score can be trusted."""

from collections.abc import Sequence
from itertools import pairwise

from benchmarks.link_figures import Seen, accepted, linked, recognised, true_concept
from benchmarks.report import arguments, publish, table
from legenda.graph import ConceptGraph, read_graph, starter_graph
from legenda.graph.concept_vectors import ConceptVectors
from legenda.linking import METHODS, load_linker
from legenda.linking.scoring import is_right, score_links
from legenda.models.text_encoder import encode_texts
from legenda.records import LinkedFigure

_SCORE_BANDS = (0.5, 0.7, 0.8, 0.9, 1.0)


def method_row(name: str, figures: Sequence[LinkedFigure], graph: ConceptGraph) -> list[object]:
    scores = score_links(figures)
    narrower = sum(
        _is_right_or_narrower(one, graph) for one in figures if one.figure.labels.concept
    )
    return [name, scores.right_share, narrower / scores.with_concept, scores.unlinked_share]


def nearest_concept_row(pairs: Sequence[Seen], graph: ConceptGraph) -> list[object]:
    figures = [figure for figure, _ in pairs if figure.labels.concept]
    nearest = ConceptVectors(graph).nearest(encode_texts([one.caption for one in figures]), 1)
    concepts = (graph.concepts[best[0][0]] for best in nearest)
    right = sum(map(is_right, concepts, (figure.labels for figure in figures)))
    return ["the concept nearest in meaning to the caption", right / len(figures), "", ""]


def calibration_rows(figures: Sequence[LinkedFigure]) -> list[list[object]]:
    rows: list[list[object]] = []
    for low, high in pairwise(_SCORE_BANDS):
        if band := [one for one in figures if one.link.concept and low < one.link.score <= high]:
            mean = sum(one.link.score for one in band) / len(band)
            right = sum(is_right(one.link.concept, one.figure.labels) for one in band)
            rows.append([f"{low} to {high}", len(band), mean, right / len(band)])
    return rows


def vocabulary_row(name: str, pairs: Sequence[Seen], graph: ConceptGraph) -> list[object]:
    covered = [pair for pair in pairs if true_concept(pair[0].labels, graph)]
    scores = score_links(linked(load_linker(None, graph), covered))
    return [name, f"{len(graph.concepts):,}", len(covered), scores.right_share]


def _is_right_or_narrower(one: LinkedFigure, graph: ConceptGraph) -> bool:
    concept = one.link.concept
    parents = [graph.concepts[iri] for iri in graph.parents(concept.iri)] if concept else []
    return any(is_right(each, one.figure.labels) for each in (concept, *parents))


def main() -> None:
    data = arguments(__doc__).parse_args().data
    graph = starter_graph()
    test = recognised([data / "figures" / "test.jsonl"])
    examples = {"v2vel": accepted(recognised([data / "figures" / "train.jsonl"]), graph)}
    results = {
        name: linked(load_linker(name, graph, examples.get(name, ())), test) for name in METHODS
    }
    rows = [method_row(f"`{name}`", figures, graph) for name, figures in results.items()]
    rows.append(nearest_concept_row(test, graph))
    vocabularies = {
        "DADS": read_graph([data / "graphs" / "dads"]),
        "OpenCS": read_graph([data / "graphs" / "opencs"]),
    }
    scores = score_links(results["default"])
    publish(
        "links",
        "Linking a figure with its caption",
        f"{scores.with_concept} figures with a concept and {scores.without_concept} that are no "
        "diagram, model-labelled, from books that no model was trained on. `velr` and `v2vel` "
        "are our reconstructions of the linking paper's method and its baseline; `v2vel` "
        "compares with the training figures. The labels seldom name a narrower concept, so one "
        "column also accepts a child. Not held out: the default's total, though none of its "
        "mistakes, was seen during development.",
        table(("method", "right concept", "right, or a child", "`none` left unlinked"), rows),
        table(("score", "links", "mean score", "right"), calibration_rows(results["default"])),
        "With another vocabulary in place of the starter graph, on the figures that it covers:",
        table(
            ("vocabulary", "concepts", "figures", "right concept"),
            (vocabulary_row(name, test, each) for name, each in vocabularies.items()),
        ),
    )


if __name__ == "__main__":
    main()
