"""The TeX that authors leave in titles, abstracts and notes, as plain text for a reader.

Stored texts keep their TeX, since evidence points into them.
"""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

FORMULA = re.compile(
    r"""
    \$\$ ([^$]{1,2000}) \$\$
    | (?<![^\s(-]) (?: \\\( (.{1,500}?) \\\) | \\\[ (.{1,2000}?) \\\] ) (?![/*+\\])  # Not sed's.
    | (?<![\\$]) \$ (?! \d[\d.,]{0,20}\w?\W?[ ][a-z]{2} )  # Not a price, as in "$5 a month".
      (?: ( (?=[^$]{0,500}(?:\\[a-zA-Z]{2}|\^[\w{]|_\{)) [^$]{1,500} | [^\0-\x7f] | [~<>] ) \$
        | ( [^\s$] (?:[^$]{0,500}[^\s$\\])? ) \$ (?![0-9A-Z_({$])  # Not $5-$10, nor $HOME/$USER.
      )
    """,
    re.VERBOSE | re.DOTALL,
)
_STYLE = (
    r"emph|text(?:bf|it|tt|sc|rm|sf|sl|normal|superscript|subscript)?|underline|mbox|url"
    r"|(?:href|textcolor)\{[^{}]*\}"
)
_IN_PROSE = re.compile(
    rf"""
    (?P<opening> \\(?:{_STYLE})[ ]?\{{ | \{{\\(?:em|it|bf|tt|sc|sf|rm|itshape|bfseries)\b[ ]? )
    | \\(?P<sign>[%&\#_]|\$(?=\d))
    | (?P<accent> \{{\\[`'^"~][a-zA-Z]\}} | \\[`'^"~cvH]\{{[a-zA-Z]\}} | (?<=\w)\\[`'"][aeiou] )
    | (?P<space> (?<=[\d.])\\[ ,] ) | [~ ]?\\cite[pt]?\{{[^{{}}]*\}} | (?P<brace>[{{}}])
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(r"\\(?:begin|end|label|color|tag)\{[^{}]*\}|\\[a-zA-Z]+|\\.|.", re.DOTALL)
_SILENT = re.compile(
    rf"\\(?:{_STYLE}|math[a-z]+|operatorname|bm|boldsymbol|rm|bf|it|tt|sf|cal|left|right|[bB]igg?[lr]?"
    r"|(?:no)?limits|[a-z]+style|nonumber|tiny|small|!|[a-z]+\{.*)|&"
)
_SIGNS = {r"\sim": "~", r"\mid": "|", r"\|": "‖", r"\dotsc": "…", r"\\": "; ", r"\deg": "deg"}
_SIGNS |= {r"\epsilon": "ε", r"\pmod": "mod", r"\bmod": "mod"}
_SIGNS |= dict.fromkeys((r"\,", r"\;", r"\:", "\\ ", r"\quad", r"\qquad", "~"), " ")
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307", "vec": "\u20d7"}
_ACCENTS |= {"widehat": "\u0302", "widetilde": "\u0303", "overline": "\u0304"}
_SCRIPTS = {
    "_": dict(zip("0123456789+-=()aeijkmnprtx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₚᵣₜₓ", strict=True)),
    "^": dict(zip("0123456789+-=()dikmnptT*∘′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵈⁱᵏᵐⁿᵖᵗᵀ*°′", strict=True)),
}
_NUMBER_SETS = dict(zip("CNPQRZ", "ℂℕℙℚℝℤ", strict=True))


def readable(text: str) -> str:
    r"""`An \emph{exact} $O(n^2)$ method` as "An exact O(n²) method"."""
    return "".join(shown_characters(text)) if "\\" in text or "$" in text else text


def shown_characters(text: str) -> list[str]:
    """What to show for each character. A formula's first stands for all of it."""
    shown = list(text)
    for start, end, plain in _rewritings(text):
        shown[start:end] = [plain, *[""] * (end - start - 1)]
    return shown


@lru_cache(maxsize=4096)
def symbol(latex: str) -> str:
    """The one character that a macro stands for, if it does."""
    try:
        text = unicodedata.normalize("NFC", _converter()(latex))
    except (LookupError, AttributeError, TypeError, ValueError):  # It wanted an argument.
        return ""
    return text if len(text) <= 2 and "%" not in text else ""


def _rewritings(text: str) -> Iterator[tuple[int, int, str]]:
    for formula in FORMULA.finditer(text):
        yield *formula.span(), _formula("".join(formula.groups("")))
    prose = FORMULA.sub(lambda formula: " " * len(formula[0]), text)
    groups: list[re.Match[str]] = []
    for token in _IN_PROSE.finditer(prose):
        if token["accent"]:
            yield *token.span(), symbol(token[0]) or token[0]
        elif not (token["opening"] or token["brace"]):
            yield *token.span(), token["sign"] or (" " if token["space"] else "")
        elif token[0] != "}":
            groups.append(token)
        elif groups and (opened := groups.pop())["opening"]:
            yield from ((*opened.span(), ""), (*token.span(), ""))


def _formula(tex: str) -> str:
    groups: list[list[str]] = [[]]
    for token in [*_TOKEN.findall(tex), *"}" * tex.count("{")]:
        if token == "{":
            groups.append([])
        elif token != "}":
            groups[-1].append(token)
        elif groups[1:]:
            # The closing brace keeps a finished group from being read as a command.
            inner = _group(groups.pop())
            groups[-1].append(inner + "}")
    return " ".join(_group(groups[0]).split())


def _group(tokens: list[str]) -> str:
    """From the right, so that a command finds its arguments done."""
    done: list[str] = []

    def argument() -> str:
        while done and done[-1].isspace():
            done.pop()
        return done.pop().strip() if done else ""

    for token in reversed(tokens):
        shown = _token(token, argument)
        is_word = token.startswith("\\") and re.search(r"[\w/]\w$", shown, re.ASCII)
        done.append(f"{shown} " if is_word and done and done[-1][:1].isalnum() else shown)
    return "".join(reversed(done))


def _token(token: str, argument: Callable[[], str]) -> str:
    name = token[1:] if token.startswith("\\") else ""
    if token.endswith("}") and name != "}" and not _SILENT.fullmatch(token):
        return token[:-1]
    if small := _SCRIPTS.get(token):
        script = argument().replace(" ", "")
        fits = all(each in small for each in script)
        return "".join(small[each] for each in script) if fits else token + _bracketed(script)
    if name in ("frac", "dfrac", "tfrac"):
        return f"{_bracketed(argument())}/{_bracketed(argument())}"
    if name == "sqrt":
        return f"√{_bracketed(argument())}"
    if name in _ACCENTS:
        return unicodedata.normalize("NFC", argument() + _ACCENTS[name])
    if name == "mathbb":
        return _NUMBER_SETS.get(letter := argument(), letter)
    if _SILENT.fullmatch(token):
        return argument() if name.startswith("math") else ""
    return _SIGNS.get(token) or (name.isalpha() and symbol(token)) or name or token


def _bracketed(part: str) -> str:
    return part if len(part) < 2 or re.fullmatch(r"[\w.]+", part) else f"({part})"


@cache
def _converter() -> Callable[[str], str]:
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # Else it prints misses.
    convert: Callable[[str], str] = LatexNodes2Text().latex_to_text
    return convert
