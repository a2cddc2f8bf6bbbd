import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import as_gensim, random_embedding
from w2vgui.errors import W2VError
from w2vgui.progress import Monitor
from w2vgui.words.evaluation import evaluate
from w2vgui.words.question_sets import built_in_set, parse_set, read_set


@given(st.integers(0, 999), st.sampled_from([12, 100]))
def test_scores_equal_gensims(tmp_path, seed, top):
    embedding, generator = (
        random_embedding([*(f"w{n}" for n in range(14)), "W3", "W13"], 3, seed),
        np.random.default_rng(seed),
    )
    drawn = [[f"w{n}" for n in generator.choice(15, 4, replace=False)] for _ in range(150)]
    analogies, pairs, theirs = tmp_path / "a.txt", tmp_path / "p.txt", as_gensim(embedding)
    analogies.write_text(": all\n" + "\n".join(" ".join(words).upper() for words in drawn))
    pairs.write_text(
        "\n".join(
            f"{a}\t{b}\t{generator.integers(9)}"
            for a, b in {(min(w[:2]), max(w[:2])) for w in drawn}
        )
    )
    accuracy, sections = theirs.evaluate_word_analogies(analogies, restrict_vocab=top)
    overall = evaluate(embedding, read_set(analogies), Monitor(), top).overall
    assert (overall.score, overall.covered) == (
        pytest.approx(accuracy),
        len(sections[-1]["correct"] + sections[-1]["incorrect"]),
    )
    _, spearman, unknown = theirs.evaluate_word_pairs(pairs, restrict_vocab=top)
    overall = evaluate(embedding, read_set(pairs), Monitor(), top).overall
    assert (overall.score, 100 - 100 * overall.covered / overall.total) == pytest.approx(
        (spearman.statistic, unknown), abs=1e-4
    )


@pytest.mark.parametrize(
    "text",
    [
        "cat dog 7.5\nsun moon 3",
        "Word 1,Word 2,Human (mean)\r\ncat,dog,7.5\r\n\r\nsun,moon,3\r\n",
        "# a remark\ncat\tdog\t7.5\nsun\tmoon\t3\n",
        "cat;dog;7,5\nsun;moon;3,0",
        "word1\tword2\tPOS\tSimLex999\tconc\ncat\tdog\tN\t7.5\t1\nsun\tmoon\tN\t3\t2",
    ],
)
def test_pairs_in_the_usual_formats(text):
    assert [(q.words, q.rating) for q in parse_set("", text).questions] == [
        (("cat", "dog"), 7.5),
        (("sun", "moon"), 3),
    ]


def test_a_short_line_is_refused_with_its_place():
    with pytest.raises(W2VError, match="line 3"):
        parse_set("", ": s\na b c d\na b c\ne f g h")


def test_the_built_in_set_is_labelled_and_the_addresses_know_some_of_it(addresses_model):
    score = evaluate(addresses_model.embedding, built_in_set(), Monitor())
    assert "model-labelled" in score.overall.name
    assert score.overall.score > 0.15 and score.overall.covered > 0.8 * score.overall.total
    assert len(score.misses) == round((1 - score.overall.score) * score.overall.covered)


def test_the_published_sets(real_data):
    sizes = [
        len(read_set(real_data / "evaluation" / name).questions)
        for name in ("questions-words.txt", "men3000.txt")
    ]
    assert sizes == [19_544, 3000]
    assert len(read_set(real_data / "evaluation/cwe-analogy.txt").questions) == 953


@pytest.mark.parametrize(
    "text",
    ["w1,w2,pos,score,sd\ncat,dog,n,7,0.1\ncar,bus,,6,0.4", "t\tcat\tdog\t7\ns\tcar\tbus\t6"],
)
def test_other_columns_do_not_shift_the_pair(text):
    found = [(*question.words, question.rating) for question in parse_set("", text).questions]
    assert found == [("cat", "dog", 7), ("car", "bus", 6)]
