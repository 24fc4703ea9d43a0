"""Sources that are fetched: `hf:ORG/NAME`, `hf:task/TASK` and `arxiv:ID`."""

from collections.abc import Iterator

from legenda.readers.options import Item, ReadOptions


def is_remote(source: str) -> bool:
    return source.lower().startswith(("hf:", "arxiv:"))


def read_remote(source: str, options: ReadOptions) -> Iterator[Item]:
    """Fetch the papers or models of a source for which `is_remote` holds."""
    from legenda.readers.remote import arxiv, hugging_face

    service, _, name = source.partition(":")
    if not options.papers:
        return iter(())
    if service.lower() == "arxiv":
        return arxiv.read(name.strip())
    return hugging_face.read(name.strip(), options.limit)
