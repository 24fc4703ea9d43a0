"""The time and memory that `legenda graph audit --json` takes, as a whole process."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.audit_planted import dads_files
from benchmarks.report import arguments, publish, table
from legenda import Library
from legenda.graph.vector_cache import cache_file

# The command, with the text vectors kept in the file that is its first argument.
_AUDIT = """
import pathlib, sys
from legenda.cli import main
from legenda.graph import vector_cache
vectors = pathlib.Path(sys.argv.pop(1))
vector_cache.cache_file = lambda: vectors
main()
"""


def timed(library: Path, vectors: Path) -> list[object]:
    arguments = [str(vectors), "graph", "audit", "--json", "--library", str(library)]
    with subprocess.Popen(
        [sys.executable, "-c", _AUDIT, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        edges = sum(1 for _ in process.stdout or ())
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"The audit of {library.stem} failed.")
    return [f"{edges:,}", f"{usage.ru_utime + usage.ru_stime:.1f}", usage.ru_maxrss // 1024]


def main() -> None:
    data = arguments(__doc__).parse_args().data
    opencs = [data / "graphs" / "opencs" / f"{name}.csv.gz" for name in ("concepts", "edges")]
    with tempfile.TemporaryDirectory() as name:
        small, large, vectors = (Path(name) / f"{stem}.db" for stem in ("dads", "opencs", "text"))
        for path, files in ((small, dads_files(data)), (large, opencs)):
            with Library(path) as library:
                library.graph.import_files(files)
        timed(large, cache_file())
        rows = [
            ["DADS, first run", *timed(small, vectors)],
            ["DADS", *timed(small, vectors)],
            ["OpenCS", *timed(large, cache_file())],
        ]
    publish(
        "audit_speed",
        "Audit time",
        "The whole process. A first run also computes the imported concepts' text vectors, which "
        "later runs find in the cache.",
        table(("starter graph plus", "edges", "CPU seconds", "peak MB"), rows),
    )


if __name__ == "__main__":
    main()
