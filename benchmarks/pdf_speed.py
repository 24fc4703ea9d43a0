"""Pages a second and peak memory while finding and rendering the figures of PDFs. Linux only."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import pypdfium2 as pdfium

from benchmarks.report import arguments, publish, table

BOOK_PAGES = 700
READER = """
import resource, sys
from legenda.readers.sources import read_all
from legenda.readers.options import ReadOptions
from legenda.records import Figure
figures = sum(isinstance(item, Figure) for item in read_all(sys.argv[1:], ReadOptions()))
print(figures, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def bind_book(chapters: Sequence[Path], target: Path) -> None:
    book = pdfium.PdfDocument.new()
    for chapter in map(pdfium.PdfDocument, cycle(chapters)):
        book.import_pages(chapter, list(range(min(len(chapter), BOOK_PAGES - len(book)))))
        if len(book) == BOOK_PAGES:
            break
    book.save(target)


def measure(name: str, files: Sequence[Path]) -> tuple[object, ...]:
    pages = sum(len(pdfium.PdfDocument(file)) for file in files)
    command = [sys.executable, "-c", READER, *map(str, files)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        figures, reader_kb = map(int, process.stdout.read().split())
        usage: resource.struct_rusage = os.wait4(process.pid, 0)[2]
    wall, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    # `usage` has the peak of the larger of the two processes, so this sum is an upper bound.
    peak_mb = (reader_kb + usage.ru_maxrss) // 1024
    return name, pages, figures, round(pages / wall), round(pages / cpu), peak_mb


def main() -> None:
    data = arguments(__doc__).parse_args().data
    teaching = sorted((data / "documents" / "pdf").glob("*.pdf"))
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book.pdf")
        bind_book([file for file in teaching if "slides" not in file.name], book)
        rows = [
            measure("chapters and slides", teaching),
            measure("papers", sorted((data / "paper-pdfs").glob("*.pdf"))),
            measure("the two chapters, repeated as one book", [book]),
        ]
    publish(
        "pdf_speed",
        "Speed and memory of reading PDFs",
        f"Finding and rendering figures, with start-up, without linking them; {os.cpu_count()} "
        "cores. Memory is that of the reader and its PDF process together. Targets: 10 pages a "
        "second, and under 1,500 MB for the book.",
        table(["input", "pages", "figures", "pages/s", "pages/CPU s", "peak MB"], rows),
    )


if __name__ == "__main__":
    main()
