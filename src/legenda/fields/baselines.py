"""The four classifiers that the field paper compares itself with, on TF-IDF."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from legenda.errors import InputError, UsageError
from legenda.fields.learning.training import FOLDS, deal_folds
from legenda.records import Paper

try:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import MultinomialNB
    from sklearn.svm import LinearSVC
    from sklearn.tree import DecisionTreeClassifier
except ImportError as error:
    raise UsageError("The baselines need another package: pip install scikit-learn") from error

BASELINES: dict[str, Callable[[], Any]] = {
    "naive Bayes": lambda: MultinomialNB(alpha=0.1),
    "logistic regression": lambda: LogisticRegression(C=10, max_iter=300),
    "LinearSVC": lambda: LinearSVC(random_state=0),
    "decision tree": lambda: DecisionTreeClassifier(random_state=0),
}


def baseline_rankings(
    examples: Sequence[Paper] | None, papers: Sequence[Paper]
) -> dict[str, list[list[str]]]:
    """Each baseline's two best fields for each paper; without examples, by cross-validation."""
    if examples is not None:
        return _rankings(examples, papers)
    rankings: dict[str, list[list[str]]] = {name: [[]] * len(papers) for name in BASELINES}
    fold = deal_folds(papers)
    for number in range(min(FOLDS, len(papers))):
        held, rest = (
            np.flatnonzero(fold == number).tolist(),
            np.flatnonzero(fold != number).tolist(),
        )
        found = _rankings([papers[row] for row in rest], [papers[row] for row in held])
        for name, ranked in found.items():
            for row, fields in zip(held, ranked, strict=True):
                rankings[name][row] = fields
    return rankings


def _rankings(examples: Sequence[Paper], papers: Sequence[Paper]) -> dict[str, list[list[str]]]:
    rows = [(_text(paper), label) for paper in examples for label in paper.labels]
    texts, labels = [text for text, _ in rows], [label for _, label in rows]
    vectoriser = TfidfVectorizer(sublinear_tf=True, stop_words="english")
    if len(set(labels)) < 2 or not any(map(vectoriser.build_analyzer(), texts)):
        raise InputError("The baselines need examples of two fields or more. Give them --train.")
    known, unseen = vectoriser.fit_transform(texts), vectoriser.transform(map(_text, papers))
    rankings = {}
    for name, build in BASELINES.items():
        classifier = build().fit(known, labels)
        if hasattr(classifier, "predict_proba"):
            scores = classifier.predict_proba(unseen)
        else:
            scores = classifier.decision_function(unseen)
        if scores.ndim == 1:  # Two fields share one score.
            scores = np.column_stack([-scores, scores])
        rankings[name] = classifier.classes_[np.argsort(-scores, axis=1)[:, :2]].tolist()
    return rankings


def _text(paper: Paper) -> str:
    return f"{paper.title} {paper.abstract}"
