import numpy as np
import pytest

from legenda import Library
from legenda.library.queries import paper_index
from legenda.search.closeness import SignsOfVectors, highest
from legenda.store import word_index


def test_signs_and_rescoring_find_the_nearest_with_their_true_cosines():
    random = np.random.default_rng(0)
    topics = random.normal(size=(300, 384))
    vectors = topics[random.integers(300, size=30_000)] + random.normal(size=(30_000, 384))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)
    signs = SignsOfVectors.of(np.packbits(vectors > 0, axis=1), vectors.__getitem__)
    is_even = np.arange(len(vectors)) % 2 == 0
    for query in vectors[:5]:
        found = signs.cosines(query, is_even, np.zeros(len(vectors), np.float32))
        exact = is_even * (vectors @ query)
        best = np.argsort(-exact)[:10]
        assert np.argsort(-found)[:10].tolist() == best.tolist()
        assert found[best] == pytest.approx(exact[best], abs=1e-5)


def test_a_library_too_large_to_hold_ranks_as_a_small_one(examples, tmp_path, monkeypatch):
    def answers():
        with Library(tmp_path / "papers.db") as library:
            found = library.search("sharpen old photos", only="papers")
            hits = [*found, *library.recommend("find products on a shelf").hits]
            return [(hit.key, round(hit.score, 4)) for hit in hits]

    with Library(tmp_path / "papers.db") as library:
        library.add(examples / "references.bib")
        library.add(examples / "abstracts.jsonl")
        library.remove(examples / "references.bib")
    small = answers()
    monkeypatch.setattr(paper_index, "MOST_HELD", 0)
    assert len(small) >= 2
    assert answers() == small


@pytest.mark.parametrize("seed", range(20))
def test_the_highest_scores_are_those_of_a_whole_stable_sort(seed):
    random = np.random.default_rng(seed)
    scores = random.integers(2 ** (1 + seed), size=3 ** (seed % 10) - 1).astype(np.float32)
    for count in (1, 10, 300):
        assert (
            highest(scores, count).tolist() == np.argsort(-scores, kind="stable")[:count].tolist()
        )


def test_reading_a_few_texts_agrees_with_the_word_index(library, monkeypatch):
    texts = [f"{each.paper.title} {each.paper.abstract}".split() for each in library.papers()]
    asked = [words[start : start + 6] for words in texts for start in range(0, len(words), 11)]

    def answers():
        with library._contents.database.read() as connection:
            (size,) = connection.execute("SELECT count(*) FROM mention_words").fetchone()
            assert word_index.PAPER_WORDS._size(connection) == size
            return [
                word_index.PAPER_WORDS.having_all(connection, phrases, column)
                for words in asked
                for phrases in (words, [" ".join(words)], [" ".join(reversed(words))])
                for column in (None, "title")
            ]

    by_reading = answers()
    monkeypatch.setattr(word_index, "_MOST_READ", 0)
    assert any(by_reading)
    assert answers() == by_reading
