import random

import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from legenda.diagrams.scoring import mean_average_precision
from legenda.records import Region

KINDS = ["stack", "queue", "matrix"]


def random_pages(seed):
    dice, found, truth = random.Random(seed), [], []

    def region():
        x, y = dice.randrange(100), dice.randrange(100)
        box = (x, y, x + dice.randint(30, 90), y + dice.randint(30, 90))
        return Region(dice.choice(KINDS), round(dice.random(), 1), box)

    def near(true):
        kind = true.kind if dice.random() < 0.8 else dice.choice(KINDS)
        return Region(
            kind, round(dice.random(), 1), tuple(v + dice.randint(-9, 9) for v in true.box)
        )

    for _ in range(25):
        truth.append([region() for _ in range(dice.randint(0, 4))])
        guesses = [near(true) for true in truth[-1] for _ in range(dice.randint(0, 2))]
        found.append(guesses + [region() for _ in range(dice.randint(0, 2))])
    return found, truth


def coco(pages, by_kind):
    annotations = []
    for image, page in enumerate(pages):
        for region in page:
            x0, y0, x1, y1 = region.box
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": image,
                    "category_id": KINDS.index(region.kind) * by_kind,
                    "bbox": [x0, y0, x1 - x0, y1 - y0],
                    "area": (x1 - x0) * (y1 - y0),
                    "score": region.score,
                    "iscrowd": 0,
                }
            )
    data = COCO()
    data.dataset = {
        "images": [{"id": image} for image in range(len(pages))],
        "categories": [{"id": number} for number in range(len(KINDS))],
        "annotations": annotations,
    }
    data.createIndex()
    return data


@pytest.mark.parametrize("by_kind", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_pycocotools(seed, by_kind):
    found, truth = random_pages(seed)
    reference = COCOeval(coco(truth, by_kind), coco(found, by_kind), "bbox")
    reference.evaluate()
    reference.accumulate()
    reference.summarize()
    scores = mean_average_precision(found, truth, by_kind=by_kind)
    assert 0.1 < scores.at_50 < 0.9
    assert [scores.at_50_95, scores.at_50] == pytest.approx(reference.stats[:2], abs=1e-9)


def test_the_extremes():
    truth = [[Region("stack", 1, (0, 0, 9, 9))], []]
    mistaken = [[Region("queue", 1, (0, 0, 9, 9))], []]
    assert mean_average_precision(truth, truth).kinds == {"stack": (1, 1)}
    assert mean_average_precision([[], []], truth).at_50 == 0
    assert mean_average_precision(mistaken, truth).at_50 == 0
    assert mean_average_precision(mistaken, truth, by_kind=False).at_50_95 == 1
