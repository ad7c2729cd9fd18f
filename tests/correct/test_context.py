from hypothesis import given
from hypothesis import strategies as st

from postedit.chat import count_tokens
from postedit.correct.context import Document
from postedit.segment import Case, Result, Segment


def retrieve(sources, position, budget=999, parents=()):
    segments = tuple(Segment(source, source.upper()) for source in sources)
    case = Case(Result(segments[position], "", "flagged"), segments, position, parents=parents)
    return Document(segments).retrieve(case, budget)


FILLER = [f"Common words {n}" for n in range(20)]


def test_neighbours_rare_terms_and_parents():
    sources = ["Claim one", "Common manifolds", *FILLER, "Common manifold", "Last"]
    assert [(p.position, p.relation) for p in retrieve(sources, 22, parents=(0,))] == [
        (0, "claim"),
        (1, "same terms"),
        (20, "before"),
        (21, "before"),
        (23, "after"),
    ]


def test_terms_are_found_without_spaces_and_under_particles():
    for one, other in [("前記軸受は回る", "軸受を外す"), ("베어링을 뺀다", "베어링이 돈다")]:
        assert retrieve([other, *FILLER, one], 21)[0].position == 0


def test_a_long_parent_claim_is_shortened_and_comes_first():
    [parent] = retrieve(["a part, " * 200, *FILLER, "Claim two"], 21, budget=100, parents=(0,))
    assert (parent.src, parent.mt[:7], parent.mt[-1]) == ("", "A PART,", "…")


@given(st.lists(st.text("ab 弁", max_size=99), min_size=1, max_size=9), st.integers(-30, 200))
def test_the_budget_holds(sources, budget):
    passages = retrieve(sources, len(sources) - 1, budget, parents=(0,))
    assert sum(count_tokens(f"{p.relation}: {p.src} => {p.mt}\n") for p in passages) <= max(
        0, budget
    )
    assert sources[-1] not in [sources[p.position] for p in passages]
