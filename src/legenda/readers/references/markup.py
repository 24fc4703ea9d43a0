"""The LaTeX, HTML and JATS that exports leave in titles and abstracts, as plain text.

Exports are seldom valid LaTeX: `%`, `&` and `$` stand unescaped in them. A real LaTeX parser
loses the text after such a sign, so this one pass rewrites only what it knows, and asks
pylatexenc about single symbols alone.
"""

import html
import re

from legenda.text.tex import symbol

# Each branch starts with a literal, which lets the search skip plain text quickly.
_LATEX_TOKEN = re.compile(
    r"""
    :(?P<url>//[^\s{}]+)
    | \\(?:href|textcolor|color|label|hspace|vspace|begin|end|cite[pt]?)\*?\{[^{}]{0,300}\}
    | \\(?P<mark>[`'^"~=.]|[bcdHkruv](?![a-zA-Z]))[ ]?(?P<open>\{)?
        (?P<letter>\\[ij]\b|[a-zA-Z])(?(open)\})
    | \\(?P<macro>[a-zA-Z]+)(?P<after>\{\}|(?=\{)|[ ]?)
    | \\(?P<escaped>.)
    | ~(?<=[\w.,}]~) | ---? | `` | '' | \{ | \}
    """,
    re.VERBOSE | re.DOTALL,
)
# "$5 and $10" is no formula, by its space, nor "$5-$10", by its digits; "$\sim$10" is one.
_MATH = re.compile(
    r"\$(?<!\\\$)\$?(?!\d[^$\\]{0,500}\$\d)"
    r"([^\s$](?:[^$]{0,500}[^\s$\\])?|\s?\\[^$]{1,500})\$(?:\$(?![^$\s]{1,40}\$))?"
)
_SURE_LATEX = re.compile(r"""\\(?:[a-zA-Z]+|["'`^~])\{|\{\\|\$\\[a-zA-Z]|\\[&%] """)
_FRACTION = re.compile(r"\\[dt]?frac\{([^{}]{1,80})\}\{([^{}]{1,80})\}")
_LIGATURES = {"~": " ", "--": "–", "---": "—", "``": "“", "''": "”"}
_ESCAPES = dict.fromkeys("\\,;: \n", " ") | dict.fromkeys("-/!@()[]", "")
_WORDS = {"LaTeX": "LaTeX", "TeX": "TeX", "textbackslash": "\\", "textasciicircum": "^"}
_WORDS |= {"textless": "<", "textgreater": ">", "textasciitilde": "~", "textbar": "|"}
_WORDS |= {"textunderscore": "_", "textquotesingle": "'", "sqrt": "√", "sim": "~", "par": " "}
_WORDS |= {"textbraceleft": "{", "textbraceright": "}"}
_SWITCHES = frozenset({"em", "it", "bf", "rm", "tt", "sc", "sf", "sl", "cal", "left", "right"})
_SWITCHES |= {"itshape", "bfseries", "small", "large", "relax", "protect", "xspace", "noindent"}
_LETTER_MACROS = frozenset({"aa", "ae", "i", "l", "o", "oe", "ss"})

_INLINE_TAGS = "a|b|i|u|em|strong|span|sub|sup|inf|sc|scp|italic|bold|monospace|underline|uri"
_FORMULA_TAGS = "inline-formula|tex-math|tex|formula|ext-link|mml:[a-z]+"
_BLOCK_TAGS = "p|br|div|h[1-6]|li|ul|ol|sec|title|list|list-item|abstract"
_TAG = re.compile(
    rf"</?(?:jats:)?(?:{_INLINE_TAGS}|{_FORMULA_TAGS}|(?P<block>{_BLOCK_TAGS})|(?<=:)[a-z-]+)"
    r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>""",
    re.IGNORECASE,
)
_ABSTRACT_HEADING = re.compile(r"\A\s*<(jats:title|h[1-6])>\s*abstract\s*</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#x[0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});")


def squeeze(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join(text.split())


def from_html(text: str) -> str:
    """Without the known tags and with entities decoded. `a < b` and `<mask>` stay."""
    if "<tex" in text:  # IEEE wraps LaTeX in tags.
        text = from_latex(text)
    if "<" in text:
        text = _TAG.sub(lambda tag: " " if tag["block"] else "", _ABSTRACT_HEADING.sub("", text))
    return squeeze(_ENTITY.sub(_entity, text))


def from_latex(text: str) -> str:
    """Without braces and formatting macros, and with accents and symbols as Unicode."""
    text = _FRACTION.sub(r"\1/\2", _MATH.sub(r"{\1}", text))
    return squeeze(_LATEX_TOKEN.sub(_latex_token, text))


def from_arxiv(text: str) -> str:
    """arXiv's text is plain, unless a backslash or a dollar shows that it is LaTeX."""
    return from_latex(text) if "\\" in text or "$" in text else squeeze(text)


def from_cell(text: str) -> str:
    """A cell may have been pasted from anywhere, but only a macro shows that it is LaTeX."""
    return from_html(from_latex(text) if _SURE_LATEX.search(text) else text)


def _entity(found: re.Match[str]) -> str:
    decoded = html.unescape(f"&{found[1]};")
    # `unescape` also takes the start of an unknown name for an entity, as in "&copyleft;".
    return decoded if len(decoded) <= 2 else found[0]


def _latex_token(token: re.Match[str]) -> str:
    if token["url"]:
        return token[0].replace("\\", "")
    if token["mark"]:
        return symbol(f"\\{token['mark']}{{{token['letter'][-1]}}}")
    if token["escaped"]:
        return _ESCAPES.get(token["escaped"], token["escaped"])
    if not (name := token["macro"]):
        return _LIGATURES.get(token[0], "")
    if name in _SWITCHES:
        return ""
    shown = _WORDS.get(name) or symbol(f"\\{name}")
    if not shown:  # With an argument it is formatting; alone it is an author's own word.
        takes_argument = not token["after"] and token.string.startswith("{", token.end())
        shown = "" if takes_argument else name
    return shown + (" " if token["after"] == " " and name.lower() not in _LETTER_MACROS else "")
