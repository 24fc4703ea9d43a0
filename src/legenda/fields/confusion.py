"""The confusion matrix as a picture."""

from legenda.fields.scoring import Confusion, confusion_axis
from legenda.fields.svg import ACCENT, FAINT, add, canvas, clipped, render, text_width

_CELL, _TYPE, _MARGIN = 32, 13, 44
_MISTAKE = "#b4451f"


def draw_confusion(confusion: Confusion) -> str:
    """An SVG with a row for each true label. A cell's shade is its share of its row."""
    names = confusion_axis(confusion)
    labels = [clipped(name, 32) for name in names]
    edge = _MARGIN + max(text_width(label, _TYPE) for label in labels)
    side = edge + _CELL * len(names) + _MARGIN / 2
    svg = canvas("Confusion matrix", side, side)
    middle = edge + _CELL * len(names) / 2
    axes = add(svg, "g", font_size=14, font_weight="bold", text_anchor="middle", fill=FAINT)
    add(axes, "text", "First guess", x=middle, y=22)
    add(axes, "text", "True label", transform=f"translate(22 {middle:g}) rotate(-90)")
    body = add(svg, "g", font_size=_TYPE)
    for row, (truth, label) in enumerate(zip(names, labels, strict=True)):
        y = edge + _CELL * row
        add(body, "text", label, x=edge - 8, y=y + 20, text_anchor="end")
        add(body, "text", label, transform=f"translate({y + 20:g} {edge - 8:g}) rotate(-90)")
        counts = confusion.get(truth, {})
        for column, guess in enumerate(names):
            x, count = edge + _CELL * column, counts.get(guess, 0)
            cell = add(body, "rect", x=x, y=y, width=_CELL - 1, height=_CELL - 1, fill="#f4f6f9")
            if count:
                share = count / sum(counts.values())
                cell.set("fill", ACCENT if guess == truth else _MISTAKE)
                cell.set("fill-opacity", f"{0.15 + 0.85 * share:.2f}")
                add(cell, "title", f"{truth} taken for {guess}: {count}")
                number = add(body, "text", str(count), x=x + 15.5, y=y + 20, text_anchor="middle")
                if share > 0.6:
                    number.set("fill", "white")
    return render(svg)
