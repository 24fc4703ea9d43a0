"""`legenda tag`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from legenda.cli import options
from legenda.cli.groups import app
from legenda.cli.output import notice, print_json, print_table, progress, reporting
from legenda.cli.tables import shortened
from legenda.errors import UsageError

if TYPE_CHECKING:
    from legenda.records import TaggedPaper

MethodOption = Annotated[
    str | None, typer.Option("--method", metavar="NAME", help="default or keywords.")
]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="FILE", help="A model from `train fields`.")
]
StopWordsOption = Annotated[
    Path | None, typer.Option("--stop-words", metavar="FILE", help="Words that are no keywords.")
]


@app.command()
def tag(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files, folders, remote ids, or - for stdin.")
    ] = None,
    text: Annotated[str | None, typer.Option(help="An abstract or a title to tag.")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="The K best fields, fitting or not.")
    ] = None,
    method: MethodOption = None,
    model: ModelOption = None,
    stop_words: StopWordsOption = None,
    phrases: Annotated[
        bool, typer.Option("--phrases", help="Also give the patterns' phrases (slow).")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Copy the input there, with the fields as keywords."),
    ] = None,
    treat_as: options.AsOption = None,
    column: options.ColumnOption = None,
    limit: options.LimitOption = None,
    jobs: options.JobsOption = 1,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find the fields of papers and model cards, without storing anything."""
    from legenda import iter_tags

    if output and not (paths and len(paths) == 1 and Path(paths[0]).is_file()):
        raise UsageError("-o copies one reference file. Name exactly one that exists.")
    with reporting() as report, progress("Tagging") as advance:
        tagged = iter_tags(
            paths or (),
            text=text,
            top=top,
            method=method,
            model=model,
            stop_words=stop_words,
            phrases=phrases,
            treat_as=treat_as.value if treat_as else None,
            columns=options.column_map(column),
            limit=limit,
            jobs=jobs,
            cluster=cluster,
            on_problem=report,
        )
        tagged = _passed_on(tagged, advance, as_json)
        if paths and output:
            from legenda import write_back

            write_back(paths[0], output, tagged, columns=options.column_map(column))
            notice(f"Wrote {output}")
        elif as_json:
            for _printed in tagged:
                pass
        else:
            headers = ["Id", "Paper", "Fields", "Evidence", *(["Phrases"] if phrases else [])]
            print_table(headers, map(_row, tagged))


def _passed_on(
    tagged: Iterable[TaggedPaper], advance: Callable[[int], None], as_json: bool
) -> Iterator[TaggedPaper]:
    from legenda.json_forms import paper_json

    for each in tagged:
        advance(1)
        if as_json:
            print_json(paper_json(each))
        yield each


def _row(tagged: TaggedPaper) -> list[str]:
    paper = tagged.paper
    fields = [f"{each.field} ({each.score:.2f})" for each in tagged.fields] or ["no field"]
    if tagged.fields and not paper.abstract:
        fields.append("from the title alone")
    spans = (dict.fromkeys(span.text.lower() for span in each.evidence) for each in tagged.fields)
    row = [
        paper.id,
        shortened(paper.title or paper.abstract),
        "\n".join(fields),
        "\n".join(shortened("; ".join(texts)) for texts in spans),
    ]
    if tagged.phrases is not None:
        row.append(
            "\n".join(
                f"{found.pattern} {found.span.start}-{found.span.end}: {found.span.text}"
                for found in tagged.phrases
            )
        )
    return row
