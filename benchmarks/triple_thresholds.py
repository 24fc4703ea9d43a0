"""The linking paper's threshold study: what each cut on confidence leaves."""

import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.carb import PAPER_CUT, at_cut
from benchmarks.report import arguments, publish, table
from legenda.records import Triple
from legenda.triples import DEFAULT_MIN_CONFIDENCE, extract
from training import carb_scoring as carb

CUTS = (0.0, 0.3, DEFAULT_MIN_CONFIDENCE, 0.5, PAPER_CUT)


def captions(data: Path) -> list[str]:
    """The distinct captions of the figures outside the test split."""
    paths = (data / "figures" / name for name in ("train.jsonl", "csdia.jsonl"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return sorted({json.loads(line)["caption"] for line in lines} - {""})


def share_left(found: Sequence[Sequence[Triple]], cut: float, least: int) -> float:
    """Of the texts that have `least` triples or more, those that still do after the cut."""
    after = sum(sum(triple.confidence >= cut for triple in triples) >= least for triples in found)
    return after / sum(len(triples) >= least for triples in found)


def main() -> None:
    data = arguments(__doc__).parse_args().data
    from_captions = extract(captions(data), 0)
    sentences, gold = carb.read_sentences(data, "dev"), carb.read_gold(data, "dev")
    from_carb = dict(zip(sentences, extract(sentences, 0), strict=True))
    rows = []
    for cut in CUTS:
        score = carb.score(gold, at_cut(from_carb, cut))
        name = f"**{cut}**" if cut == DEFAULT_MIN_CONFIDENCE else str(cut)
        shares = (share_left(from_captions, cut, least) for least in (1, 2))
        rows.append((name, *shares, score.precision, score.f1))
    with_one, with_two = (sum(len(one) >= least for one in from_captions) for least in (1, 2))
    publish(
        "triple_thresholds",
        "The cut on a triple's confidence",
        f"Of {len(from_captions)} captions, {with_one} yield a triple and {with_two} several. The "
        "table gives the share that still do after each cut. The default, in bold, was chosen "
        f"on CaRB's dev split. The linking paper cuts at {PAPER_CUT}.",
        table(("cut", "keep a triple", "keep two", "CaRB dev precision", "CaRB dev F1"), rows),
    )


if __name__ == "__main__":
    main()
