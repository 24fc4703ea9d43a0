"""The dialects' syntax inside a paragraph: embeds, references, marked terms and attributes."""

import re
from collections.abc import Callable
from html import escape, unescape
from pathlib import PurePath
from urllib.parse import quote

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from legenda.images import SUFFIXES
from legenda.readers import diagram_code
from legenda.readers.documents.html.elements import LINE
from legenda.readers.documents.html.walk import with_lines
from legenda.readers.documents.markdown.dialects import attributes_in
from legenda.readers.image_paths import BY_NAME
from legenda.text.tex import FORMULA

_WIKI_LINK = r"\[\[([^\[\]|#\n]{1,500})(#[^\[\]|\n]{0,99})?(?:\|([^\[\]\n]{0,999}))?\]\]"
_ATTRIBUTES = re.compile(r"^\{[^{}]*\}")
_DESCRIPTIONS = ("fig-cap", "fig-alt", "alt", "title")
_NO_TEXT = re.compile(
    r"^\[![\w-]+\][+-]?|^\([\w:.-]+\)=$|(?:^| )\^[\w-]+$"  # A callout's kind, a target, a block id.
    r"|\{(?:[#.:][^{}]{0,300}|-)\} *$"
)
_UNREAD_IMAGES = (".bmp", ".heic", ".eps")
"""Embeds of these formats are kept, so that loading them reports an error."""


def is_hidden(given: dict[str, str]) -> bool:
    """Whether Quarto or Sphinx leaves a span or block with these attributes out of a web page."""
    classes = set(given.get("class", "").split())
    wanted = [
        _holds(name, value) for name, value in given.items() if re.match("when-|unless-", name)
    ]
    if "content-hidden" in classes:
        return all(wanted)
    return not all(wanted) if "content-visible" in classes else bool(classes & {"hidden", "notes"})


def _holds(condition: str, value: str) -> bool:
    """Whether a Quarto condition holds for HTML output with no profile."""
    return (condition.endswith("-format") and value.startswith("html")) == ("when" in condition)


def _embed(found: re.Match[str]) -> str:
    """The HTML of an Obsidian embed; empty for another note or a whole PDF."""
    name, page = found[1].strip().removesuffix("\\"), found[2] or ""
    suffix = PurePath(name.removesuffix(".md")).suffix.lower()
    is_page = suffix == ".pdf" and page.startswith("#page=")
    if not (suffix in (*SUFFIXES, *_UNREAD_IMAGES, *diagram_code.SUFFIXES) or is_page):
        return ""
    path = BY_NAME + quote(name, errors="replace") + (page if is_page else "")
    return f'<img src="{escape(path)}" alt="{escape(found[3] or "")}">'


def _role(found: re.Match[str]) -> str:
    """MyST's {term}`heap` and {numref}`Figure %s <label>`."""
    name, text, target = found[1], found[2].replace("%s", "").strip(), found[3]
    if name in ("ref", "numref"):
        return _reference(target or text, text if target else "")
    if name in ("term", "index", "dfn", "abbr"):
        return f"<dfn>{escape(text)}</dfn>"
    return "" if name.startswith("cite") else escape(text)


def _reference(label: str, text: str = "") -> str:
    return f'<a href="#{escape(label)}">{escape(text)}</a>'


def _formula(found: re.Match[str]) -> str:
    """In a formula, `_`, `*` and a backslash are no Markdown."""
    return escape(found[0])


def _span(found: re.Match[str]) -> str:
    hidden = " hidden" if is_hidden(attributes_in(found[2])) else ""
    return f"<span{hidden}>{escape(found[1])}</span>"


_RULES: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    (re.compile(pattern), as_html)
    for pattern, as_html in (
        (f"!{_WIKI_LINK}", _embed),
        (_WIKI_LINK, lambda link: f"<dfn>{escape(link[3] or link[1].rpartition('/')[2])}</dfn>"),
        (  # A path with spaces.
            r"!\[([^\[\]\n]{0,999})\]\(([^ ()<\"\n]{1,500} [^()<\"\n]{0,500}\.\w{3,4})\)",
            lambda image: f'<img src="{escape(image[2])}" alt="{escape(image[1])}">',
        ),
        (r"\{([\w:-]{1,30})\}`([^`<]{0,999})(?:<([^`<>]{0,999})>)?`", _role),
        (r"\[?@(fig[:-][\w:-]{0,99}\w)\]?", lambda cited: _reference(cited[1], "Figure")),
        (r"\\@ref\(([\w:-]{1,99})\)", lambda cited: _reference(cited[1])),
        (r"\[((?:[^\[\]]|\[[^\[\]]{0,999}\]){1,2000})\]\{([^{}]{1,300})\}", _span),
        (r"==([^=\s][^=\n]{0,200})(?<! )==", lambda marked: f"<mark>{escape(marked[1])}</mark>"),
        (
            r"\\includegraphics(?:\[[^\[\]]{0,300}\])?\{([^{}]{1,300})\}",
            lambda image: f'<img src="{escape(image[1])}">',
        ),
        (
            r"\\caption\{([^{}]{1,999})\}",
            lambda caption: f"<span class=caption>{escape(caption[1])}</span>",
        ),
        (
            r"\\(?:todo|note)(?:\[[^\[\]]{0,99}\])?\{(?:[^{}]|\{[^{}]{0,999}\}){0,2000}\}",
            lambda _: "",
        ),
    )
]
_FORMULA_RULE = [(FORMULA, _formula)]


def dialect_rule(state: StateInline, silent: bool) -> bool:
    """markdown-it's inline rule for all of `_RULES`."""
    if state.src[state.pos] not in "![{@\\=$" or (silent and state.src[state.pos] == "["):
        return False  # Inside a link's label, a bracket must be left for the parser to count.
    for pattern, as_html in _FORMULA_RULE if state.src[state.pos] == "$" else _RULES:
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("html_inline", "", 0).content = as_html(found)
            state.pos = found.end()
            return True
    return False


def annotate(tokens: list[Token], line: int) -> None:
    """Gives a paragraph's images their lines and attributes, and marks a caption under one."""
    image = None
    for at, token in enumerate(tokens):
        if token.type == "image":
            token.attrs[LINE] = line
            line += token.content.count("\n")
            token.children = [_as_text(child) for child in token.children or []]
        elif token.type == "html_inline":
            token.content = with_lines(token.content, line)
            line += token.content.count("\n")
        elif token.type in ("softbreak", "hardbreak"):
            line += 1
            continue
        elif token.type == "text":
            _take_attributes(token, image)
            if not token.content.strip():
                continue
        elif token.type == "em_open" and image and _ends_in_emphasis(tokens, at):
            token.attrs["class"] = "caption"
        image = token if token.type == "image" or token.content.startswith("<img") else None


def _take_attributes(text: Token, image: Token | None) -> None:
    if image and (braces := _ATTRIBUTES.match(text.content)):
        given = attributes_in(braces[0])
        image.attrs |= {name: given[name] for name in ("id", "class", "style") if name in given}
        if described := next(filter(None, map(given.get, _DESCRIPTIONS)), None):
            image.attrs["title"] = described
        if is_hidden(given):
            image.attrs["hidden"] = ""
        text.content = text.content[braces.end() :]
    text.content = _NO_TEXT.sub("", text.content)


def _ends_in_emphasis(tokens: list[Token], start: int) -> bool:
    """Whether the emphasis opened at `start` fills its line, as a caption under an image does."""
    end = next((at for at in range(start, len(tokens)) if tokens[at].type == "em_close"), start)
    return end + 1 == len(tokens) or tokens[end + 1].type == "softbreak"


def _as_text(token: Token) -> Token:
    """The renderer would leave code and escapes out of alternative text, and put markup in."""
    if token.type == "html_inline":
        return Token(
            "text", "", 0, content=unescape(re.sub(r"<span hidden>.*|<[^<>]*>", "", token.content))
        )
    keep = token.type in ("code_inline", "text_special")
    return Token("text", "", 0, content=token.content) if keep else token
