"""`legenda tag`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import legenda
from legenda.cli import options
from legenda.cli.groups import app
from legenda.cli.output import notice, print_json, print_table, progress, reporting, say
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
    text: Annotated[
        str | None, typer.Option(metavar="ABSTRACT", help="An abstract or a title to tag.")
    ] = None,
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
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Copy the input there, with the fields as keywords.",
        ),
    ] = None,
    shards: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write resumable shards into this folder.")
    ] = None,
    shard_format: Annotated[
        str, typer.Option("--format", metavar="NAME", help="Of the shards: jsonl or parquet.")
    ] = "jsonl",
    treat_as: options.AsOption = None,
    column: options.ColumnOption = None,
    limit: options.LimitOption = None,
    jobs: options.JobsOption = 1,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find the fields of papers and model cards, without storing anything."""
    if output and not (paths and len(paths) == 1 and Path(paths[0]).is_file()):
        raise UsageError("-o copies one reference file. Name exactly one that exists.")
    if shards and (not paths or text or output or as_json):
        raise UsageError("--shards needs something to read, and replaces --text, -o and --json.")
    if shard_format != "jsonl" and not shards:
        raise UsageError("--format applies to shards. Add --shards DIR.")
    with reporting() as report, progress("Tagging") as advance:
        settings: dict[str, Any] = {
            "top": top,
            "method": method,
            "model": model,
            "stop_words": stop_words,
            "phrases": phrases,
            "treat_as": treat_as,
            "columns": options.column_map(column),
            "limit": limit,
            "jobs": jobs,
            "cluster": cluster,
            "on_problem": report,
        }
        if paths and shards:
            files = legenda.tag_to_shards(
                paths, shards, format=shard_format, on_progress=advance, **settings
            )
            say(f"Shards in {shards}: {len(files):,}")
            return
        if as_json and not output:
            from legenda.api.tagging import iter_json_lines

            for lines in iter_json_lines(paths or (), text=text, **settings):
                advance(len(lines))
                print("".join(f"{line}\n" for line in lines), end="")
            return
        tagged = _passed_on(legenda.iter_tags(paths or (), text=text, **settings), advance, as_json)
        if paths and output:
            legenda.write_back(paths[0], output, tagged, columns=settings["columns"])
            notice(f"Wrote {output}")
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
    tags = tagged.all_tags
    fields = [f"{each.field} ({each.score:.2f})" for each in tags]
    spans = [dict.fromkeys(span.text.lower() for span in each.evidence) for each in tags]
    if not tagged.fields:
        fields, spans = ["no field", *fields], [{}, *spans]
    if tags and not paper.abstract:
        fields.append("from the title alone")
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
