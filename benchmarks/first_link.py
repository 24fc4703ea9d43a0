"""The first `link` after importing OpenCS, beside the first release."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks import report
from benchmarks.fields_speed import measure
from legenda.graph.concept_vectors import ConceptVectors, ShortlistedVectors
from legenda.library.contents import opened
from legenda.models.cache import models_folder
from legenda.models.text_encoder import encode_texts
from legenda.readers.options import ReadOptions
from legenda.readers.references import READERS
from legenda.records import Figure

LEGENDA = [sys.executable, "-m", "legenda"]
_FIGURES, _NEAREST = 4, 6


def costs(source: Path, vocabulary: Path, notes: Path, folder: Path) -> list[object]:
    """Of the code in `source`. The library and the cache of concept vectors go in `folder`."""
    environment = os.environ | {"PYTHONPATH": str(source), "XDG_CACHE_HOME": str(folder)}
    library = ["--library", "legenda.db", "--json"]
    importing = [*LEGENDA, "graph", "import", str(vocabulary), *library]
    linking = [*LEGENDA, "link", str(notes), *library]
    _, imported, _ = measure(importing, 1, folder, environment)
    _, first, megabytes = measure(linking, _FIGURES, folder, environment)
    _, second, _ = measure(linking, _FIGURES, folder, environment)
    return [f"{imported:.1f}", f"{first:.1f}", megabytes, f"{second:.1f}"]


def shortlist_loss(library: Path, figures: Path) -> str:
    items = READERS[".jsonl"](figures, ReadOptions())
    captions = [each.caption for each in items if isinstance(each, Figure) and each.caption]
    with opened(library) as contents:
        graph, queries = contents.concept_graph(), encode_texts(captions)
    exact, shortlisted = (
        np.array([[iri for iri, _ in row] for row in vectors(graph).nearest(queries, _NEAREST)])
        for vectors in (ConceptVectors, ShortlistedVectors)
    )
    kept = (exact[:, :, None] == shortlisted[:, None, :]).any(axis=2)
    return (
        f"Only a shortlist of concepts is compared by meaning. For {len(captions)} captions, it "
        f"holds the closest concept in {kept[:, 0].mean():.3f} of cases, and {kept.mean():.3f} of "
        f"the closest {_NEAREST}. Not held out."
    )


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("release", type=Path, help="a checkout of the first release")
    given = parser.parse_args()
    data, release = given.data.resolve(), given.release.resolve()
    inputs = data / "graphs" / "opencs", release / "examples" / "lecture-notes"
    os.environ.update(LEGENDA_MODELS=str(models_folder()), LEGENDA_NO_OCR="1")
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        rows = [
            ["the first release", *costs(release / "src", *inputs, Path(old))],
            ["today", *costs(Path(__file__).parents[1] / "src", *inputs, Path(new))],
        ]
        os.environ["XDG_CACHE_HOME"] = old  # The release has encoded every concept.
        loss = shortlist_loss(Path(new, "legenda.db"), data / "figures" / "train.jsonl")
    report.publish(
        "first_link",
        "The first link in a large vocabulary",
        f"OpenCS (45,917 concepts and 347,114 links) is imported, and {_FIGURES} figures are "
        "linked. Whole processes in CPU seconds, without OCR.",
        report.table(["", "import", "first `link`", "its peak MB", "second `link`"], rows),
        loss,
        arguments="DATA RELEASE",
    )


if __name__ == "__main__":
    main()
