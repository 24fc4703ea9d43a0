"""The figures that a query asks for: by their concept, its ancestors, and their own words."""

from collections.abc import Iterable, Mapping

from legenda.graph import ConceptGraph
from legenda.records import Link
from legenda.search.concepts import Match

_SHOWS, _SHOWS_NARROWER = 0.95, 0.85
_WORDS = 0.7
_LEAST_WORDING = 0.3


def shown_concepts(link: Link) -> list[str]:
    """The IRIs of the figure's concept and of its regions' concepts."""
    concepts = (link.concept, *link.region_concepts)
    return list(dict.fromkeys(concept.iri for concept in concepts if concept))


def find_figures(
    graph: ConceptGraph,
    concepts: Mapping[str, Match],
    links: Iterable[tuple[str, Link]],
    wording: Mapping[str, float],
) -> dict[str, Match]:
    """By key. Concept and words are independent signs, so they add up as chances do."""
    reach: dict[str, Match | None] = {}
    found = {}
    for key, link in links:
        shown = shown_concepts(link)
        reach |= {iri: _reach(graph, concepts, iri) for iri in shown if iri not in reach}
        matches = [match for iri in shown if (match := reach[iri])]
        words = min(1.0, wording.get(key, 0.0))
        if matches:
            best = max(matches, key=lambda match: match.score)
            found[key] = Match(1 - (1 - best.score) * (1 - _WORDS * words), best.why)
        elif words >= _LEAST_WORDING:
            found[key] = Match(_WORDS * words, "its text has these words")
    return found


def _reach(graph: ConceptGraph, concepts: Mapping[str, Match], iri: str) -> Match | None:
    """How well a figure of this concept answers the query."""
    if iri not in graph.concepts:
        return None
    label = graph.concepts[iri].label
    matches = [
        Match(
            _SHOWS_NARROWER * concepts[above].score,
            f"shows {label}, which falls under {graph.concepts[above].label}",
        )
        for above in graph.ancestors(iri)
        if above in concepts
    ]
    if own := concepts.get(graph.preferred(iri)):
        matches.append(Match(_SHOWS * own.score, f"shows {label}"))
    return max(matches, key=lambda match: match.score, default=None)
