"""Rewrite the list of commands in `cli.md` from what `--help` says."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from legenda.cli import app

PAGE = Path(__file__).with_name("cli.md")
MARK = "<!-- The rest is written by `python docs/command_reference.py`. -->"
_SHARED = {"--library", "--json", "--help"}


def commands(command: Any = None, name: str = "legenda") -> Iterator[tuple[str, Any]]:
    command = command or typer.main.get_command(app)
    yield name, command
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{name} {word}")


def page() -> str:
    introduction = PAGE.read_text(encoding="utf-8").partition(MARK)[0]
    sections = [
        _section(name, command)
        for name, command in commands()
        if name != "legenda" and (command.params or not hasattr(command, "commands"))
    ]
    return introduction + "\n\n".join([MARK, *sections]) + "\n"


def _section(name: str, command: Any) -> str:
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    usage = " ".join([name, *map(_placeholder, arguments)])
    items = [
        f"- `{_placeholder(each) if each in arguments else _flags(each, command)}`: {each.help}"
        for each in command.params
        if each.help and not each.hidden and _SHARED.isdisjoint(each.opts)
    ]
    text = [" ".join(part.split()) for part in inspect.cleandoc(command.help).split("\n\n")]
    return "\n\n".join(filter(None, [f"### `{usage}`", *text, "\n".join(items)]))


def _placeholder(argument: Any) -> str:
    name = (argument.metavar or argument.name).upper().strip("[].")
    name += "..." * (argument.nargs == -1)
    return name if argument.required else f"[{name}]"


def _flags(option: Any, command: Any) -> str:
    """With the value's name, or its choices."""
    return option.get_help_record(command.context_class(command))[0]


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
