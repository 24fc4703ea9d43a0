import pytest
from hypothesis import given
from hypothesis import strategies as st

from legenda.text.tex import readable, shown_characters


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"An \emph{exact} $\alpha$-cut in $O(n^2 \log{n})$", "An exact α-cut in O(n² log n)"),
        (r"{\bf Two \textit{nested}} styles, {kept}", "Two nested styles, {kept}"),
        (r"$$\{x_{t-1}\}_{q \in Q}$$", "{xₜ₋₁}_(q∈Q)"),
        (r"$\frac{a+b}{2} x \le \sqrt{n}$", "(a+b)/2 x ≤ √n"),
        (r"on \(\mathbb{R}^d\) with $\tilde{\mathcal O}(T^{2/3})$", "on ℝᵈ with Õ(T^(2/3))"),
        (r"$k$-means on Hf$_{0.5}$Zr, $\sim$10\% of it", "k-means on Hf_0.5Zr, ~10% of it"),
        (r"Erd\H{o}s and R\'enyi~\cite{er59}", "Erdős and Rényi"),
        (r"\href{https://example.org}{our code}", "our code"),
    ],
)
def test_tex_is_shown_as_plain_text(tex, plain):
    assert readable(tex) == plain


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $10, or $5-$10.",
        "Cheap ($2.20) and dear ($9).",
        "Set $HOME/$USER, then run $(CC) $^ -o $@",
        r"Open C:\Users\text and run sed 's/\(a\)/b/'",
        r"Write \begin{figure} or \emph{unclosed",
    ],
)
def test_prices_paths_and_code_stay(text):
    assert readable(text) == text


@given(st.lists(st.sampled_from([*"${}_^\\ a1(", r"\frac", r"\emph{", r"\hat", r"\mathbb"])))
def test_any_markup_leaves_the_words_around_it_in_their_places(pieces):
    text = f"Start {''.join(pieces)} end"
    shown = shown_characters(text)
    assert len(shown) == len(text)
    assert (shown[:5], shown[-3:]) == (list("Start"), list("end"))
