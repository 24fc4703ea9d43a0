from pathlib import Path

import pytest

import legenda
from legenda.models.parser import MAX_CHARACTERS

SENTENCE = "A heap is a tree."
TOOL_ROWS = {
    "carb": "A heap is a tree .\t0.9\tresembles\tA heap\ta pile\n",
    "ollie": "confidence\targ1\trel\targ2\tenabler\tattribution\ttext\tpattern\tdependencies\n"
    "0,9\tA heap\tresembles\ta pile\tNone\tNone\tA heap is a tree.\tp\td\n",
    "reverb": "doc\t0\tA heap\tresembles\ta pile\t0\t2\t2\t3\t3\t5\t0.9\tA heap is a tree .\tDT\n",
}


def write(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def tails(line):
    return [triple["tail"] for triple in line["triples"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_each_line_is_echoed_blank_or_not(run, encoding, line_end):
    texts = [SENTENCE, "", "  Schematic\fview\u2028 ", SENTENCE, ""]
    done = run("triples", write("t.txt", line_end.join([*texts, ""]), encoding), "--json")
    assert [line["text"] for line in done.lines] == texts
    assert [tails(line) for line in done.lines] == [["a tree"], [], [], ["a tree"], []]
    assert list(done.lines[0]["triples"][0]) == ["head", "relation", "tail", "confidence"]


def test_standard_input_gives_a_table(run_process):
    done = run_process("triples", "-", stdin=f"{SENTENCE}\nOverview")
    assert done.status == 0
    assert "a tree" in done.stdout
    assert "(no triple)" in done.stdout


def test_a_line_over_the_limit_is_named_and_the_rest_is_done(run):
    done = run("triples", write("t.txt", f"{'x' * (MAX_CHARACTERS + 1)}\n{SENTENCE}"), "--json")
    assert done.status == 1
    assert "t.txt, line 1: the text is over the limit" in done.stderr
    assert [tails(line) for line in done.lines] == [[], ["a tree"]]


def test_an_endless_sentence_is_left_out_with_a_warning(run):
    done = run("triples", write("t.txt", f"It is {'a node that holds ' * 100}keys."), "--json")
    assert (done.status, done.lines[0]["triples"]) == (0, [])
    assert "t.txt, line 1: a sentence of over 150 tokens" in done.stderr


@pytest.mark.parametrize("layout", TOOL_ROWS)
def test_a_tool_s_output_joins_in_with_a_calibrated_confidence(run, layout):
    tool = "ollie=" + write("out.tsv", TOOL_ROWS[layout])
    done = run("triples", write("t.txt", SENTENCE), "--fuse", tool, "--json")
    assert (done.status, done.stderr) == (0, "")
    [added] = [one for one in done.lines[0]["triples"] if one["tail"] == "a pile"]
    assert 0.4 < added["confidence"] < 0.9


def test_rows_of_a_tool_that_cannot_be_used_are_reported(run):
    rows = "1.0\tA heap\tis\ta tree\nOther words .\t1\tis\ta\tb\nA heap is a tree\t1\tis\tA heap\n"
    tool = "stanford=" + write("out.tsv", rows)
    done = run("triples", write("t.txt", SENTENCE), "--fuse", tool, "--json")
    assert done.status == 1
    assert "out.tsv, line 1: this is no extraction" in done.stderr
    assert "1 of its rows lack an argument" in done.stderr
    assert "1 of its sentences are not in the input" in done.stderr
    assert tails(done.lines[0]) == ["a tree"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.txt"], 1, "missing.txt: there is no such file"),
        (["t.txt", "--min-confidence", "nan"], 2, "from 0 to 1"),
        (["t.txt", "--fuse", "out.tsv"], 2, "TOOL=FILE"),
        (["t.txt", "--fuse", "other=t.txt"], 2, "Choose from clausie"),
    ],
)
def test_bad_arguments_are_explained(run, arguments, status, message):
    write("t.txt", SENTENCE)
    done = run("triples", *arguments)
    assert done.status == status
    assert message in done.stderr


def test_terminal_codes_are_no_part_of_a_triple(run):
    (line,) = run("triples", write("t.txt", "A \x1b[31mheap\x1b[0m is a tree."), "--json").lines
    assert (line["text"], line["triples"][0]["head"]) == (SENTENCE, "A heap")


def test_a_lone_surrogate_does_not_cost_the_text():
    (found,) = legenda.extract_triples(texts=[f"{SENTENCE} \udcff"])
    assert "a tree" in [triple.tail for triple in found.triples]


def test_extracting_gives_a_list_as_tagging_and_linking_do():
    found = legenda.extract_triples(texts=[SENTENCE, ""])
    assert [len(each.triples) for each in found] == [1, 0]
    assert found == list(legenda.iter_triples(texts=[SENTENCE, ""]))
