"""`legenda triples`."""

from dataclasses import asdict
from typing import Annotated

import typer

import legenda
from legenda.cli import output
from legenda.cli.groups import app
from legenda.cli.options import JsonOption
from legenda.errors import UsageError


@app.command()
def triples(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A text on each line; - is standard input.")
    ],
    min_confidence: Annotated[
        float | None,
        typer.Option(
            metavar="SCORE",
            help="Leave out triples below this (default 0.4); 0 prints all candidates.",
        ),
    ] = None,
    fuse: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TOOL=FILE",
            help="Fuse in what clausie, ollie, openie4, openie5 or stanford wrote for these texts.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Extract (head, relation, tail) triples from English text."""
    from legenda.triples import DEFAULT_MIN_CONFIDENCE

    with output.reporting() as report:
        lines = legenda.iter_triples(
            file,
            min_confidence=DEFAULT_MIN_CONFIDENCE if min_confidence is None else min_confidence,
            tool_outputs=_tool_outputs(fuse or []),
            on_problem=report,
        )
        if as_json:
            for line in lines:
                output.print_json(asdict(line))
            return
        output.print_table(
            ("line", "head", "relation", "tail", "confidence"),
            (
                (number, one.head, one.relation, one.tail, f"{one.confidence:.2f}")
                if one
                else (number, "", "(no triple)", "", "")
                for number, line in enumerate(lines, 1)
                for one in line.triples or [None]
            ),
        )


def _tool_outputs(pairs: list[str]) -> dict[str, str]:
    paths: dict[str, str] = {}
    for pair in pairs:
        tool, _, path = pair.partition("=")
        if not path or tool.lower() in paths:
            raise UsageError(f"--fuse {pair}: write TOOL=FILE, as in ollie=out.tsv, once a tool.")
        paths[tool.lower()] = path
    return paths
