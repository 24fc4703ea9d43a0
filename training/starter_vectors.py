"""Write the shipped vectors of the starter graph and the fields. Only new texts are encoded."""

import numpy as np

from legenda.fields.definition_files import built_in_definitions
from legenda.graph import starter_graph
from legenda.graph.concept_vectors import concept_text
from legenda.graph.vector_cache import SHIPPED, encode_cached, text_key
from legenda.recommend.fields import texts_of


def main() -> None:
    concepts = starter_graph().concepts.values()
    # An audit, and so the review of triples, also compares bare labels.
    texts = [*map(concept_text, concepts), *(concept.label for concept in concepts)]
    for own in texts_of(built_in_definitions(), built_in=True).values():
        texts += own
    vectors = encode_cached(texts)
    directions = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True))
    keys = np.array([list(text_key(text)) for text in texts], np.uint8)
    np.savez(SHIPPED, keys=keys, directions=directions.astype(np.int8))


if __name__ == "__main__":
    main()
