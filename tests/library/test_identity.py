import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from library_samples import DEPTH, POSE

from legenda import Library, LibraryError, Paper, TaggedPaper
from legenda.identity import paper_identities
from legenda.store import papers, revisions
from legenda.store.database import Database


def keys(library):
    return [stored.key for stored in library.papers()]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ({"doi": "10.1000/X"}, {"title": "Other", "doi": "https://doi.org/10.1000/x"}, 1),
        ({"arxiv_id": "2601.00001v1"}, {"title": "Other", "arxiv_id": "2601.00001v3"}, 1),
        ({}, {"title": "human pose-estimation for RÓWERS."}, 1),
        ({}, {"year": 2025}, 2),
        ({}, {"title": "Other"}, 2),  # The same id, as BibTeX keys collide.
        ({"title": "PointNet"}, {"title": "PointNet++"}, 2),
        ({"title": "", "abstract": "One."}, {"title": "", "abstract": "Two."}, 2),
    ],
)
def test_when_two_records_are_one_paper(library, write_papers, first, second, count):
    library.add([write_papers("a.jsonl", POSE | first), write_papers("b.jsonl", POSE | second)])
    assert len(keys(library)) == count


def test_a_merged_paper_has_the_fullest_abstract_and_all_details(library, write_papers):
    bare = write_papers("a.jsonl", POSE | {"abstract": "", "doi": "10.1000/x"})
    full = write_papers("b.jsonl", POSE)
    library.add([bare, full])
    (stored,) = library.papers()
    assert (stored.paper.abstract, stored.paper.doi) == (POSE["abstract"], "10.1000/x")
    assert set(stored.sources) == {str(bare), str(full)}


@pytest.mark.parametrize(
    "edit",
    [
        {"doi": "10.1000/x"},
        {"abstract": "Rewritten."},
        {"title": "Quite Another Title", "id": "other"},
        {"title": "Human Pose Estimation of Rowers", "abstract": "Rewritten."},
    ],
)
def test_a_key_outlasts_an_edit(library, write_papers, edit):
    library.add(write_papers("a.jsonl", POSE))
    before = keys(library)
    library.add(write_papers("a.jsonl", DEPTH, POSE | edit))
    assert keys(library)[1:] == before


def test_a_key_outlasts_a_new_year_and_id_without_an_abstract(library, write_papers):
    library.add(write_papers("a.jsonl", {"id": "deep_nodate", "title": "Deep Tracking"}))
    before = keys(library)
    library.add(
        write_papers("a.jsonl", {"id": "deep_2020", "title": "Deep Tracking", "year": 2020})
    )
    assert keys(library) == before


def test_a_renamed_card_keeps_its_key_but_a_copy_is_another_model(library, examples, tmp_path):
    card = shutil.copy(examples / "model-card.md", tmp_path / "one.md")
    library.add(card)
    before = keys(library)
    library.add(card.rename(tmp_path / "two.md"), prune=True)
    assert keys(library) == before
    library.add(shutil.copy(tmp_path / "two.md", tmp_path / "three.md"))
    assert len(keys(library)) == 2


def test_another_paper_under_a_reused_id_gets_its_own_key(library, write_papers):
    library.add(write_papers("a.jsonl", POSE))
    before = keys(library)
    library.add(write_papers("a.jsonl", DEPTH | {"id": POSE["id"]}))
    assert keys(library) != before


def test_papers_merged_by_a_wrong_doi_part_with_their_own_decisions(library, write_papers):
    library.add(
        [write_papers("a.jsonl", POSE | {"doi": "10.1000/x"}), write_papers("b.jsonl", DEPTH)]
    )
    pose, depth = keys(library)
    library.review.correct(depth, fields=["ocr"])
    library.add(write_papers("b.jsonl", DEPTH | {"doi": "10.1000/x"}))
    assert keys(library) == [pose]
    assert library.get(pose).fields[0].field == "ocr"
    library.add(write_papers("b.jsonl", DEPTH))
    assert keys(library) == [pose, depth]
    assert [stored.fields[0].field for stored in library.papers()] == ["human-pose", "ocr"]


def test_one_image_twice_is_two_figures_with_their_own_keys(library, notes):
    (notes / "notes.md").write_text("![An AVL tree](balanced.png)\n\nAgain:\n\n" * 2)
    library.add(notes / "notes.md")
    before = [stored.key for stored in library.figures()]
    library.add(notes / "notes.md", force=True)
    assert len(set(before)) == 2
    assert [stored.key for stored in library.figures()] == before


def test_an_id_that_two_papers_share_asks_for_a_key(library, write_papers):
    library.add(write_papers("a.jsonl", POSE, DEPTH | {"id": "pose"}))
    with pytest.raises(LibraryError, match=", ".join(keys(library))):
        library.get("pose")


records = st.builds(
    Paper,
    title=st.sampled_from("ABCDEF"),
    doi=st.none() | st.sampled_from(["10.1/a", "10.1/b"]),
    arxiv_id=st.none() | st.sampled_from(["2601.00001", "2601.00002"]),
)


def components(all_papers):
    groups = []
    for paper in all_papers:
        own = set(paper_identities(paper))
        joined = own.union(*(group for group in groups if group & own))
        groups = [group for group in groups if not group & own] + [joined]
    return groups


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from("xyz"), st.lists(records, max_size=4)), max_size=6))
def test_any_history_leaves_the_papers_that_the_present_sources_give(history):
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder) / "legenda.db", create=True)
        for source, held in history:
            with database.write() as connection:
                revision = revisions.begin(connection, source, revisions.Recipe("", "{}"), [])
                for position, paper in enumerate(held):
                    papers.insert(connection, [(revision, position, TaggedPaper(paper, (), ""))])
                revisions.publish(connection, source, revision)
        revisions.sweep(database)
        database.close()
        with Library(database.path) as library:
            stored = list(library.papers())
    groups = components(paper for held in dict(history).values() for paper in held)
    found = [
        group for s in stored for group in groups if f"title::{s.paper.title.lower()}" in group
    ]
    assert sorted(map(sorted, found)) == sorted(map(sorted, groups))
