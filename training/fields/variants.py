"""Other texts with a paper's labels: shorter ones, and ones with noise that must not matter."""

import random
from collections.abc import Sequence

from legenda import text
from legenda.records import Paper
from training.fields.labels import lines_of

_BOILERPLATE = lines_of("boilerplate.txt")
_AMBIGUOUS_WORDS = " ".join(lines_of("ambiguous_words.txt")).split()
DISCIPLINES = [line.split() for line in lines_of("disciplines.txt")]
_GENRES = (
    *("Extended Abstract", "Abstract Reprint", "Position Paper", "Short Paper", "Poster", "Demo"),
    *("Erratum", "Author Correction", "Editorial", "Keynote", "Invited Talk", "Chapter", "SoK"),
)
_JOINTS = ("", "", "of", "in", "and")
_WHOLE_SHARE = 0.2


def title_alone(paper: Paper, _: random.Random) -> Paper:
    return Paper(title=paper.title or paper.abstract)


def excerpt(paper: Paper, chance: random.Random) -> Paper:
    """A sentence or a few from the start, without the title, as a user might paste them."""
    opening = text.sentences(paper.abstract)[: chance.randint(1, 5)]
    return Paper(abstract=" ".join(opening) or paper.title)


def with_boilerplate(paper: Paper, chance: random.Random) -> Paper:
    return Paper(title=paper.title or paper.abstract, abstract=boilerplate(chance))


def with_stray_word(paper: Paper, chance: random.Random) -> Paper:
    """With a word that marks a field, and that far from that field must decide nothing."""
    stray = chance.choice(_AMBIGUOUS_WORDS)

    def insert(passage: str, times: int) -> str:
        words = passage.split()
        for _ in range(times):
            words.insert(chance.randint(0, len(words)), stray)
        return " ".join(words)

    if chance.random() < _WHOLE_SHARE:
        abstract = insert(paper.abstract, chance.randint(1, 6))
        return Paper(title=insert(paper.title, 1), abstract=abstract)
    return Paper(title=insert(" ".join(paper.title.split()[-chance.randint(4, 12) :]), 1))


def with_genre(paper: Paper, chance: random.Random) -> Paper:
    """Some venues mark their titles, and the mark must not come to mean the venue's fields."""
    return Paper(title=f"{chance.choice(_GENRES)}: {paper.title or paper.abstract}")


def applied(paper: Paper, chance: random.Random) -> Paper:
    """A title that names another discipline's subject, and is computing all the same."""
    subject = chance.sample(chance.choice(DISCIPLINES), chance.randint(1, 2))
    return Paper(title=" ".join([paper.title or paper.abstract, "in", *subject]))


def from_elsewhere(chance: random.Random) -> Paper:
    """The words of a title from another discipline, among them some that mark a field."""
    words = chance.sample(chance.choice(DISCIPLINES), chance.randint(1, 3))
    words += chance.sample(chance.choice(DISCIPLINES), chance.randint(0, 1))
    words += chance.sample(_AMBIGUOUS_WORDS, chance.choice((0, 1, 1, 1, 2)))
    chance.shuffle(words)
    return Paper(title=" ".join(f"{chance.choice(_JOINTS)} {word}" for word in words))


def boilerplate(chance: random.Random) -> str:
    return " ".join(chance.sample(_BOILERPLATE, chance.randint(1, 10)))


def emptied(papers: Sequence[Paper], chance: random.Random) -> list[Paper]:
    """Texts that say nothing: boilerplate, and the talk of results with which abstracts end."""
    endings = (text.sentences(paper.abstract)[-1:] for paper in papers)
    stock = [ending[0] for ending in endings if ending and "state-of-the-art" in ending[0]]
    plain = [ending for ending in stock if len(ending) < 110]
    return [Paper(abstract=each) for each in (*plain, *(boilerplate(chance) for _ in range(500)))]
