"""Rewriting each dialect's own syntax as what the parser knows, with each line left in place."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from legenda.errors import InputError
from legenda.readers.documents.markdown.comments import EMPTY_LINE, Fences
from legenda.readers.limits import MAX_NESTING

_MKDOCS_BLOCK = re.compile(r"(?:!!!|\?\?\?\+?|===[!+]{0,2}) +(?=[\w\"])[^\"]*(?:\"(.*)\")?")
_CONTAINER = re.compile(r"([ \t>]*(?:[-*+] +)*)(:{3,}|/{3,}) *(.*)")
_CODE_IN_TAGS = re.compile(
    r"\s*\{[{%][<%-]? *(/|end)?(mermaid|plantuml|graphviz|highlight)\b[^{}]*\}\}? *"
)
_SITE_ROOT = re.compile(r"\{\{ ?(?:site\.)?(?:base_?url|url) ?\}\}|@site(?=/)|pathname://(?=/)")
_LIQUID_PATH = re.compile(r"\{\{ *['\"]([^'\"{}]*)['\"] *\|[^{}]*\}\}")
_VARIABLE = re.compile(
    r"\{\{[<%]? *(?:meta +|param +\"?|page\.)(?:[\w-]+\.)*([\w-]+)\"? *[>%]?\}\}"
)
_SETTING = re.compile(r"^ *([\w-]+) *[:=] *[\"']?([^\"'\n]{1,300})[\"']?$", re.MULTILINE)
_UNKNOWN_FOLDER = re.compile(
    r"""(\]\(|\bsrc=["'])(?:[^\s(){}"']{0,200}\{\{[^{}\n]{1,200}\}\})+/?"""
)
_SIZED_PATH = re.compile(r"(\.[A-Za-z]{3,4}) =\d*%?x?\d*%?\)")
_FIGURE_TAG = re.compile(
    r"(?:\{\{[<%]|\{%-?) *(?:include +)?[\w/-]{0,40}(?:(?<!con)fig|img|image)[\w.-]{0,40}"
    r"""(\s(?>"[^"\n]{0,2000}"|='[^'\n]{0,2000}'|[^{}]){1,2000}?)[/-]?[>%]\}\}?""",
    re.IGNORECASE,
)
"""Each theme names its own tag, such as `marginfigure.html` or `asset_img`."""
_PATH_KEYS = ("src", "path", "image_path", "url", "file", "img", "image")
_CAPTION_KEYS = ("caption", "title", "description")
_TIGHT_HEADING = re.compile(r"^(#{2,6})(?=[^#\s])", re.MULTILINE)
"""Python-Markdown takes `##Heaps` for a heading. `#heaps` is more often a tag."""
_D2L_SETTING = re.compile(r":(?:label|eqlabel|width|height|cite[pt]?):`[^`\n]{0,300}`")
_D2L_REFERENCE = re.compile(r":(numref|eqref|ref):(?=`)")
_FILM_TAG = re.compile(r"\{\{< *(?:video|youtube|vimeo) [^{}\n]{0,999}>\}\}")
_OTHER_TAG = re.compile(r"\{%[^{}]{0,999}%\}|\{\{[<%][^{}]{0,999}[>%]\}\}")
_IMPORT = re.compile(r"^import +(?:(\w+)|[^\n]{1,300}?) +from +['\"]([^'\"\n]+)['\"];? *$", re.M)
_JSX_PICTURE = re.compile(
    r"<(?:img(?=[^<>]{0,999}=\{)|\w{0,20}(?:Image|Img|Figure))(\s[^<>]{1,2000})>"
)
_JSX_STYLE = re.compile(r"style=\{\{([^{}]{0,999})\}\}")
_JSX_SOURCE = re.compile(
    r"(?:\blight *:|\b(?:src|img) *=) *\{? *(?:\w+\()?(?:['\"`]([^'\"`]+)|(\w+))"
)
_DARK_TWIN = re.compile(r"\bdark *: *(?:\w+\()?['\"`]([^'\"`]+)")
_ATTRIBUTE = re.compile(
    r"""(?<![\w-])([\w-]+) *= *(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^\s"'{}]+))"""
)


def attributes_in(text: str) -> dict[str, str]:
    """Of a tag, or of `{#id .class key="value"}`."""
    given = {name: "".join(values) for name, *values in _ATTRIBUTE.findall(text)}
    bare = _ATTRIBUTE.sub("", text)
    if ids := re.findall(r"#([\w:.-]+)", bare):
        given["id"] = ids[0]
    if classes := re.findall(r"(?<![\w:-])\.([\w:-]+)", bare):
        given["class"] = " ".join(classes)
    return given


def imports_in(text: str) -> dict[str, str]:
    """The path behind each name that an MDX file imports."""
    return dict(_IMPORT.findall(text))


def with_variables(text: str, front_matter: str) -> str:
    """Fills in Quarto's `{{< meta x >}}`, Hugo's `{{< param x >}}` and Jekyll's `{{ page.x }}`."""
    settings = dict(_SETTING.findall(front_matter))
    return _VARIABLE.sub(lambda variable: settings.get(variable[1], variable[0]).strip(), text)


def as_commonmark(text: str, imports: dict[str, str]) -> str:
    lines = _with_containers_paired(list(_unindented(map(_as_fence, text.split("\n")))))
    fences = Fences()
    stretches = ((is_code, "\n".join(run)) for is_code, run in groupby(lines, fences.hold))
    return "\n".join(run if is_code else _as_html(run, imports) for is_code, run in stretches)


def _as_fence(line: str) -> str:
    """Hugo and Jekyll put code between `{{< mermaid >}}` or `{% highlight c %}` and its end."""
    tag = _CODE_IN_TAGS.fullmatch(line)
    return line if not tag else "````" if tag[1] else f"````{tag[2]}"


def _unindented(lines: Iterator[str]) -> Iterator[str]:
    """The bodies of MkDocs tabs and notes are indented like code."""
    margins: list[int] = []
    fences = Fences()
    for line in lines:
        line = line.expandtabs(4) if margins else line
        indent = len(line) - len(line.lstrip(" "))
        while margins and line.strip() not in ("", EMPTY_LINE) and indent < margins[-1]:
            margins.pop()
        if not fences.hold(line) and (block := _MKDOCS_BLOCK.match(line, indent)):
            margins.append(indent + 4)
            yield f"{EMPTY_LINE}<p><b>{escape(block[1] or '')}</b></p>"
        else:
            yield line[min(indent, margins[-1]) :] if margins else line


def _with_containers_paired(lines: list[str]) -> list[str]:
    """Pandoc nests `:::` in `:::`, and MkDocs `///`. The parser needs the outer fence longer."""
    fences, depth = Fences(), 0
    for at, line in enumerate(lines):
        if fences.hold(line) or not (mark := _CONTAINER.fullmatch(line)):
            continue
        before, colons, info = mark[1], mark[2], mark[3].rstrip(": ")
        if re.fullmatch(r"\w+(?:\.\w+)+", info) or not (info or depth):
            lines[at] = ""  # mkdocstrings' `::: package.module` has no end.
        elif colons.startswith(":") or re.match(r"$|[a-z-]+ *(?:\||$)", info):
            depth -= not info
            lines[at] = f"{before}{':' * max(3, MAX_NESTING - depth)}{info}"
            depth += bool(info)
        if depth > MAX_NESTING:
            raise InputError(f"line {at + 1}: blocks nest over the limit of {MAX_NESTING} deep.")
    return lines


def _as_html(text: str, imports: dict[str, str]) -> str:
    def keeping_lines(html: str, found: re.Match[str]) -> str:
        return html + "\n" * found[0].count("\n")

    text = _SIZED_PATH.sub(r"\1)", _LIQUID_PATH.sub(r"\1", _SITE_ROOT.sub("", text)))
    text = _UNKNOWN_FOLDER.sub(r"\1/", text)  # Such a path is looked for all over the project.
    text = _IMPORT.sub("", text).replace("className=", "class=")
    text = _FILM_TAG.sub("<video></video>", _TIGHT_HEADING.sub(r"\1 ", text))
    text = _D2L_REFERENCE.sub("{ref}", _D2L_SETTING.sub("", text))
    text = _JSX_STYLE.sub(_plain_style, text)
    text = _FIGURE_TAG.sub(lambda tag: keeping_lines(_from_shortcode(tag[1]), tag), text)
    text = _JSX_PICTURE.sub(lambda tag: keeping_lines(_from_jsx(tag[1], imports), tag), text)
    return _OTHER_TAG.sub(lambda tag: keeping_lines("", tag), text)


def _plain_style(style: re.Match[str]) -> str:
    return 'style="{}"'.format(re.sub("['\"]", "", style[1]).replace(",", ";"))


def _from_shortcode(arguments: str) -> str:
    """`src="a.png" caption="A heap"`, or Hexo's `a.png A heap`."""
    given = attributes_in(arguments)
    path = next(filter(None, map(given.get, _PATH_KEYS)), "")
    if not path and (bare := re.match(r"\s*\"?([^\s\"]+\.\w+)\"?(.*)", arguments)):
        path, given["alt"] = bare[1], bare[2].strip("\"' ")
    return _picture(path, given)


def _from_jsx(properties: str, imports: dict[str, str]) -> str:
    source = _JSX_SOURCE.search(properties)
    path = source[1] or imports.get(source[2], "") if source else ""
    dark = _DARK_TWIN.search(properties)
    twin = f'<img hidden src="{escape(dark[1])}">' if dark else ""
    return _picture(path, attributes_in(properties)) + twin


def _picture(path: str, given: dict[str, str]) -> str:
    if not path:
        return ""
    kept = (f'{name}="{escape(given[name])}"' for name in ("alt", "style") if name in given)
    caption = re.sub(r"[*`]", "", next(filter(None, map(given.get, _CAPTION_KEYS)), ""))
    label = f"<span class=caption>{escape(caption)}</span>" if caption else ""
    return f'<img src="{escape(path)}" {" ".join(kept)}>{label}'.replace("\n", " ")
