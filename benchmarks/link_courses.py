"""How often a figure of an unfiltered course gets the right concept, leaving its course out."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from statistics import mean
from typing import NamedTuple

from benchmarks.report import arguments, publish, table
from legenda import iris
from legenda.graph import ConceptGraph, starter_graph
from legenda.graph.naming import new_concept
from legenda.linking import Example
from legenda.linking.default import DefaultLinker
from legenda.linking.knowledge import Knowledge
from legenda.linking.weights import Weights
from legenda.linking.words import plain_text
from legenda.records import Concept
from legenda.text import bare_name
from training.courses import GROUPS
from training.linker.cases import document_cases
from training.linker.fit import Setting, fit_decoration
from training.linker.samples import NON_COMMERCIAL, Sample, Truth, course_samples

_SCORE_BANDS = (0.0, 0.7, 0.8, 0.9, 1.0)


class Outcome(NamedTuple):
    """What one label's figure was given."""

    sample: Sample
    truth: Truth
    concept: Concept | None
    score: float = 0.0

    @property
    def is_miss(self) -> bool:
        is_right = self.concept and self.truth.is_right(self.concept)
        return bool(self.truth.concepts) and not is_right


def weights_without_each(samples: Sequence[Sample], known: Knowledge) -> dict[str, Weights]:
    """By course: what training gives when it never sees that course."""
    setting = Setting("document", document_cases(samples, known))

    @cache
    def weights(without: frozenset[str]) -> Weights:
        fitted = setting.fit(without)
        ranking, trust = {"document": fitted.ranking}, {"document": fitted.trust}
        return Weights(ranking, trust, fit_decoration(samples, without))

    return {one.course: weights(frozenset({one.course}) - NON_COMMERCIAL) for one in samples}


def linked(
    samples: Sequence[Sample],
    graph: ConceptGraph,
    weights: dict[str, Weights],
    examples: Sequence[tuple[Sample, Example]] = (),
) -> Iterator[Outcome]:
    known = Knowledge(graph)
    for course, group in groupby(samples, lambda one: one.course):
        members = list(group)
        reviewed = [example for sample, example in examples if sample.course == course]
        linker = DefaultLinker(known, reviewed, iris.NEW_CONCEPT, weights[course])
        links = iter(linker.link(*zip(*(o.sighting for o in members if o.sighting), strict=True)))
        for one in members:
            link = next(links) if one.sighting else None
            answer = (link.concept, link.score) if link else (None, 0.0)
            yield from (Outcome(one, truth, *answer) for truth in one.truths)


def corrections(before: Sequence[Outcome], graph: ConceptGraph, weights: dict[str, Weights]) -> str:
    """Corrects the first miss of each document, and links all the other figures again."""
    corrected: dict[str, tuple[Sample, Example]] = {}
    new = []
    for sample, truth, found, _ in (one for one in before if one.is_miss):
        if sample.sighting and sample.sighting.figure.source not in corrected:
            figure, seen, _ = sample.sighting
            name = bare_name(truth.concepts[0])
            chosen = next(iter(graph.named(name)), new_concept(name, iris.NEW_CONCEPT))
            new += [] if chosen.iri in graph.concepts else [chosen]
            rejected = (found,) if found else ()
            example = Example(seen.vector, chosen.iri, figure.source, figure.heading, rejected)
            corrected[figure.source] = sample, example
    samples = list({id(one.sample): one.sample for one in before}.values())
    after = linked(samples, graph.extended(new, []), weights, list(corrected.values()))
    done = {id(sample) for sample, _ in corrected.values()}
    pairs = [pair for pair in zip(before, after, strict=True) if id(pair[0].sample) not in done]
    mended = sum(early.is_miss and not late.is_miss for early, late in pairs)
    harmed = sum(late.is_miss and not early.is_miss for early, late in pairs)
    return (
        f"Correcting the first miss of each document, {len(corrected)} in all, makes {mended} of "
        f"the other {len(pairs)} figures right and {harmed} wrong."
    )


def by_nearest_heading(samples: Sequence[Sample], graph: ConceptGraph) -> Iterator[Outcome]:
    """The baseline: the graph's concept of the heading's name, or else the heading itself."""
    for one in samples:
        heading = plain_text(one.sighting.figure.heading) if one.sighting else ""
        concept = next(iter(graph.named(heading)), Concept("", heading)) if heading else None
        yield from (Outcome(one, truth, concept) for truth in one.truths)


def right(outcomes: Sequence[Outcome]) -> float:
    return mean(float(not one.is_miss) for one in outcomes if one.truth.concepts)


def on_topic(outcomes: Sequence[Outcome]) -> float:
    shown = [one.truth.is_on_topic(one.concept) for one in outcomes if one.concept]
    return sum(shown) / max(1, len(shown))


def course_row(name: str, ours: list[Outcome], heading: list[Outcome]) -> list[object]:
    wanted, shown = (
        sum(bool(one.truth.concepts) for one in ours),
        sum(bool(o.concept) for o in ours),
    )
    return [name, wanted, right(ours), right(heading), shown, on_topic(ours), on_topic(heading)]


def calibration_rows(outcomes: Sequence[Outcome]) -> Iterator[list[object]]:
    for low, high in pairwise(_SCORE_BANDS):
        if band := [one for one in outcomes if one.concept and low < one.score <= high]:
            yield [f"{low} to {high}", len(band), mean(one.score for one in band), on_topic(band)]


def within(name: str, outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [one for one in outcomes if name in (one.sample.course, one.sample.group, "all")]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    samples, graph = list(course_samples(data)), starter_graph()
    weights = weights_without_each(samples, Knowledge(graph))
    ours, heading = list(linked(samples, graph, weights)), list(by_nearest_heading(samples, graph))
    rows = [
        course_row(name, within(name, ours), within(name, heading)) for name in (*GROUPS, "all")
    ]
    by_course = [right(within(course, ours)) for course in weights]
    nothing = [one for one in ours if one.sample.sighting and not one.truth.concepts]
    publish(
        "link_courses",
        "Linking in whole courses",
        "26 unfiltered, model-labelled courses: in English, as slides and in Chinese. *Right* "
        "counts an unread or unlinked figure as a miss. *Right or on topic* counts only the "
        "links that are shown. The peer takes the nearest heading as the concept. OCR is off. "
        "Not held out: each course is left out of the fitting, but the design was chosen on them "
        "all.",
        table(
            (
                "courses",
                "figures",
                "right",
                "by heading",
                "links",
                "right or on topic",
                "by heading",
            ),
            rows,
        ),
        f"By course, the share that is right runs from {min(by_course):.3f} to "
        f"{max(by_course):.3f}. Of {len(nothing)} figures that show no concept, "
        f"{sum(not one.concept for one in nothing)} stay unlinked.",
        table(("score", "links", "mean score", "right or on topic"), calibration_rows(ours)),
        corrections(ours, graph, weights),
    )


if __name__ == "__main__":
    main()
