"""When two names are the same name."""

import re
import unicodedata
from functools import lru_cache

# The signs after a word stay, since they tell B+ tree from B tree and C# from C.
_WORD = re.compile(r"([^\W_]+)([+#*]*)")
_ACCENT = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r"['’]s\b")
_RAISED_SIGN = re.compile(r"\$?\^\{?(?=[+*])")  # TeX's B$^{+}$-tree, also without its dollars.
_QUALIFIER = re.compile(r"\s\([^()]*\)\s*$")
_IRREGULAR = {
    "aliases": "alias",
    "alias": "alias",
    "alus": "alu",
    "analyses": "analysis",
    "automata": "automaton",
    "bias": "bias",
    "biases": "bias",
    "buses": "bus",
    "caches": "cache",
    "children": "child",
    "cookies": "cookie",
    "cpus": "cpu",
    "gpus": "gpu",
    "https": "https",
    "indices": "index",
    "leaves": "leaf",
    "matrices": "matrix",
    "menus": "menu",
    "news": "news",
    "schemata": "schema",
    "series": "series",
    "tries": "trie",
    "vertices": "vertex",
    "viruses": "virus",
}


def name_key(text: str) -> str:
    """The words of a name, blind to case, accents, punctuation and plural, joined by spaces."""
    plain = _POSSESSIVE.sub("", _unaccented(text))
    return " ".join(_singular(word) + signs for word, signs in _WORD.findall(plain))


def bare_name(label: str) -> str:
    """The label without its bracketed qualifier: `Heap` for `Heap (data structure)`."""
    return _QUALIFIER.sub("", label) or label


def slug(label: str) -> str:
    """The label as the last part of an IRI: `b-plus-tree` for `B+ tree`."""
    plain = _POSSESSIVE.sub("s", _unaccented(label))
    for sign, word in (("+", " plus "), ("#", " sharp "), ("*", " star ")):
        plain = plain.replace(sign, word)
    return "-".join(word for word, _ in _WORD.findall(plain))


def _unaccented(text: str) -> str:
    if "^" in text:
        text = _RAISED_SIGN.sub("", text)
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    # Three letters are an abbreviation (DFS, DNS) far more often than a plural.
    if len(word) <= 3 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word[:-1]
