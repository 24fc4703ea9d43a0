"""What the static site's search goes through, and the weights that it ranks by.

The browser has no stemmer. Texts come as their `index_terms`, with a table that takes a typed word
to its term, so a word meets the same words there as in the library.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from legenda.library.queries.concepts import ConceptQueries
from legenda.records import StoredFigure, StoredPaper
from legenda.search import concepts as concept_ranking
from legenda.search import figures, ranking, wordings
from legenda.search.query import PICTURE_WORDS
from legenda.store.browse import Origin
from legenda.store.word_index import FIGURE_WORDS, FULL_MATCH
from legenda.text import FUNCTION_WORDS, bare_name, index_terms, stem, word_forms
from legenda.text.chinese import traditional_characters
from legenda.text.lexicon import known_words
from legenda.text.names import IRREGULAR
from legenda.text.tex import readable
from legenda.web.links import Links
from legenda.web.rendering import PUBLISHED_CONTEXT, place_of

_WEIGHTS = {
    "parts": {part: score for part, (score, _) in figures.PARTS.items()},
    "columns": dict(
        zip(figures.PARTS, map(int, FIGURE_WORDS.column_weights.split(",")), strict=True)
    ),
    "titles": figures.TITLES,
    "scattered": figures.SCATTERED,
    "wording": figures.WORDING,
    "enoughWording": figures.ENOUGH_WORDING,
    "fullMatch": FULL_MATCH,
    "inQuery": concept_ranking.IN_QUERY,
    "inName": concept_ranking.IN_NAME,
    "otherName": wordings.BY_THE_GRAPH,
    "byAuthor": ranking.BY_AUTHOR,
}


class SiteIndex:
    """Gathers the entries. An entry's `link`, `image`, `title` and `note` are only shown."""

    def __init__(self, concepts: ConceptQueries, links: Links, iris: Iterable[str]) -> None:
        """`iris` are the concepts that have a page."""
        self._concepts, self._links = concepts, links
        self._numbers = {iri: number for number, iri in enumerate(iris)}
        self._forms: set[str] = set()
        self._figures: list[dict[str, Any]] = []
        self._papers: list[dict[str, Any]] = []

    def add_figure(self, stored: StoredFigure, origin: Origin, source_label: str) -> None:
        figure, link, concept = stored.figure, stored.link, self._concepts.linked(stored)
        texts = {
            "caption": f"{figure.caption} {figure.name}",
            "heading": figure.heading,
            "outline": " ".join(self._concepts.glossary.headings(stored.key)),
            "context": figure.context[:PUBLISHED_CONTEXT],
            "inside": stored.recognition.words,
        }
        self._figures.append(
            {
                "link": self._links.figure(stored.key),
                "image": self._links.image(figure.image_hash, small=True),
                "title": readable(origin.title)[:240],
                "concept": concept.label if concept else "",
                "status": "Not reviewed" if concept and link.status == "proposed" else "",
                "note": ", ".join(filter(None, (source_label, place_of(origin)))),
                "parts": {part: self._terms(text) for part, text in texts.items()},
                "answers": self._answered_concepts(stored.key),
            }
        )

    def add_paper(self, stored: StoredPaper, labels: Mapping[str, str], page: str) -> None:
        """Index a paper, but not its abstract, which would make the index ten times the size."""
        paper, names = stored.paper, [tag.field for tag in stored.all_tags]
        facts = [str(paper.year or ""), *(labels.get(name, name) for name in names)]
        evidence = dict.fromkeys(span.text for tag in stored.all_tags for span in tag.evidence)
        self._papers.append(
            {
                "link": f"{page}#{stored.key}",
                "title": readable(paper.title) or readable(paper.abstract)[:120],
                "note": " · ".join(filter(None, facts)),
                "name": self._terms(paper.title),
                "authors": self._terms(" ".join(paper.authors)),
                "about": self._terms(" ".join((*facts, *names, *evidence))),
            }
        )

    def as_json(self) -> dict[str, Any]:
        concepts = list(map(self._concept_entry, self._numbers))
        return {
            "concepts": concepts,
            "figures": self._figures,
            "papers": self._papers,
            "forms": self._forms_by_term(),
            "functionWords": sorted(FUNCTION_WORDS),
            "pictureWords": PICTURE_WORDS.pattern,
            "weights": _WEIGHTS,
        }

    def _concept_entry(self, iri: str) -> dict[str, Any]:
        entry = self._concepts.glossary.entry(iri)
        names = map(bare_name, (entry.concept.label, *entry.concept.aliases))
        return {
            "link": self._links.concept(iri),
            "title": entry.concept.label,
            "status": "Proposed" if entry.is_proposed else "",
            "note": readable(entry.definition)[:200],
            "names": list(dict.fromkeys(map(self._terms, names))),
        }

    def _answered_concepts(self, key: str) -> list[tuple[int, float]]:
        """The concepts for which the figure is an answer, by number, with how good a one it is."""
        best: defaultdict[int, float] = defaultdict(float)
        for iri, weight in self._reach(key):
            number = self._numbers.setdefault(iri, len(self._numbers))
            best[number] = max(best[number], round(weight, 3))
        return list(best.items())

    def _reach(self, key: str) -> Iterator[tuple[str, float]]:
        glossary, graph = self._concepts.glossary, self._concepts.graph
        for weight, iris in (
            (figures.SHOWS, glossary.shown(key)),
            (figures.TAUGHT_UNDER, glossary.topics(key)),
        ):
            for iri in filter(graph.concepts.__contains__, map(graph.preferred, iris)):
                yield iri, weight
                broader = filter(graph.concepts.__contains__, graph.ancestors(iri))
                yield from ((above, figures.NARROWER * weight) for above in broader)

    def _terms(self, text: str) -> str:
        self._forms.update(word_forms(text, list))
        return " ".join(index_terms(text))

    def _forms_by_term(self) -> dict[str, list[str]]:
        """The site's words, and the common words and Traditional characters with their terms."""
        found: dict[str, list[str]] = {stem(form): [] for form in sorted(self._forms)}
        words = chain(self._forms, known_words(), IRREGULAR)
        terms = {word: stem(word) for word in words} | traditional_characters()
        for form, term in sorted(terms.items()):
            if term in found and form != term:
                found[term].append(form)
        return found
