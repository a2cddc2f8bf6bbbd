import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import as_gensim, corpus_of, nearest, random_space, trained
from w2vgui.analysis.search import answer_query, rarity_warning, undertraining_warning
from w2vgui.errors import W2VError


@given(
    st.integers(0, 999),
    st.lists(st.integers(0, 199), min_size=1, max_size=4, unique=True),
    st.integers(0, 3),
)
def test_answers_equal_gensims(seed, rows, minus):
    space, words = random_space(seed=seed), [f"w{row}" for row in rows]
    positive, negative = words[: minus + 1], words[minus + 1 :]
    answer = answer_query(space, " - ".join([" + ".join(positive), *negative]), 10)
    theirs = as_gensim(space).most_similar(positive, negative)
    assert answer.words == [word for word, _ in theirs]
    assert answer.similarities == pytest.approx([similarity for _, similarity in theirs], abs=1e-5)


def test_the_best_of_many_rows_equal_a_full_sort():
    space = random_space(100_000, 4)
    unit = space.unit(slice(None))
    assert nearest(space, "w0") == [
        f"w{row}" for row in np.argsort(-unit @ unit[0], kind="stable")[1:11]
    ]


@pytest.mark.parametrize("query", ["w1, w2", "w1 w2", "W1,w2"])
def test_two_words_give_their_similarity(query):
    space = random_space()
    assert answer_query(space, query, 10).similarities == pytest.approx(
        [as_gensim(space).similarity("w1", "w2")], abs=1e-6
    )


@pytest.mark.parametrize(
    "query",
    ["King - Man + Woman", "king-man+woman", " king  −  man + woman ", '"king" - man + “woman”'],
)
def test_arithmetic_as_people_type_it(toy_model, query):
    assert nearest(toy_model.space, query)[0] == "queen"


def test_imported_words_keep_their_case_and_are_found_in_any():
    lexicon = random_space(["Paris", "apple", "Apple", "New_York"]).lexicon
    assert [lexicon.find(word) for word in ("paris", "Apple", "APPLE", "new york")] == [0, 2, 1, 3]
    assert lexicon.completions("AP", 5) == ["apple", "Apple"]


def test_an_unknown_word_gets_its_reason_and_near_spellings():
    space = trained(corpus_of("house mouse " * 9 + "rare rare rare"), dim=4, sample=0).space
    with pytest.raises(W2VError, match="appears 3 times; min count is 5"):
        nearest(space, "Rare")
    with pytest.raises(W2VError, match="does not appear") as refusal:
        nearest(space, "huose")
    assert refusal.value.suggestions[0] == "house"


def test_warnings_come_only_when_they_are_due(addresses, addresses_model):
    space = addresses_model.space
    assert "too rare" in rarity_warning(answer_query(space, space.words[-1], 5))
    assert not rarity_warning(answer_query(space, "france", 5))
    assert not undertraining_warning(space)
    for rate in (0.00001, 0.005):
        assert "Too little training" in undertraining_warning(
            trained(addresses, epochs=1, learning_rate=rate, threads=1).space
        )
