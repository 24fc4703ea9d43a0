"""Run every benchmark in turn, and so regenerate docs/results.md. It takes some hours."""

import re
import subprocess
import sys
from pathlib import Path

from benchmarks import report

_PEERS = {"fields": "annif", "fields_speed": "annif", "transe_speed": "pykeen"}


def main() -> None:
    parser = report.arguments(__doc__)
    parser.add_argument("--annif", type=Path, required=True, help="a venv with annif[omikuji]")
    parser.add_argument("--pykeen", type=Path, required=True, help="a venv with pykeen")
    given = vars(parser.parse_args())
    failed = []
    for name in re.findall(r"<!-- (\w+) -->", report.RESULTS.read_text(encoding="utf-8")):
        peer = [f"--{_PEERS[name]}", given[_PEERS[name]]] if name in _PEERS else []
        command = [sys.executable, "-m", f"benchmarks.{name}", given["data"], *peer]
        if subprocess.run(command, check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"These failed, and their sections are unchanged: {', '.join(failed)}")


if __name__ == "__main__":
    main()
