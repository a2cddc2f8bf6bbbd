"""Vectors as pandas, R, spreadsheets and the Embedding Projector leave them."""

import csv
import gzip
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2vgui.errors import W2VError
from w2vgui.progress import Monitor
from w2vgui.storage.vector_files.reading import inspect_vectors, looks_like_vectors, read_vectors

WORDS, MATRIX = ("boat", "sea"), [[0.5, -1, 2.25], [4, 0.125, -6]]
NUMBERS = "0.5\t-1\t2.25\n4\t0.125\t-6\n"
TABLES = {
    "pandas, tabs": "\t0\t1\t2\nboat\t0.5\t-1\t2.25\nsea\t4\t0.125\t-6\n",
    "pandas, commas": ",0,1,2\r\nboat,0.5,-1,2.25\r\nsea,4,0.125,-6\r\n",
    "pandas, spaces": " 0 1 2\nboat 0.5 -1 2.25\nsea 4 0.125 -6\n",
    "pandas, a named index": "word,0,1,2\nboat,0.5,-1,2.25\nsea,4,0.125,-6\n",
    "pandas, row numbers": ",word,0,1,2\n0,boat,0.5,-1,2.25\n7,sea,4,0.125,-6\n",
    "pandas, words last": ",0,1,2,word\n0,0.5,-1,2.25,boat\n1,4,0.125,-6,sea\n",
    "old Mac line ends": "word, 0, 1, 2\rboat , 0.5, -1, 2.25\rsea , 4, 0.125, -6\r",
    "titles with points": ",0.0,1.0,2.0\nboat,0.5,-1,2.25\nsea,4,0.125,-6\n",
    "no titles": "boat,0.5,-1,2.25\nsea,4,0.125,-6\n",
    "counts": "word,count,d1,d2,d3\nboat,70,0.5,-1,2.25\nsea,31,4,0.125,-6\n",
    "write.table": '"V1" "V2" "V3"\n"boat" 0.5 -1 2.25\n"sea" 4 0.125 -6\n',
    "write.table, no titles": '"boat" 0.5 -1 2.25\n"sea" 4 0.125 -6\n',
    "write.table, no quotes": "V1 V2 V3\nboat 0.5 -1 2.25\nsea 4 0.125 -6\n",
    "write.table, a frame": '"word" "X1" "X2" "X3"\n"1" "boat" 0.5 -1 2.25\n"2" "sea" 4 0.125 -6\n',
    "write.csv": '"","V1","V2","V3"\n"boat",0.5,-1,2.25\n"sea",4,0.125,-6\n',
    "write.csv2": '"";"V1";"V2";"V3"\n"boat";0,5;-1;2,25\n"sea";4;0,125;-6\n',
    "a spreadsheet": "\ufeffMy vectors,,,,\n,,,,\nword,x,y,z,\nboat,0.5,-1,2.25,\n,,,,\n"
    "sea,4,0.125,-6,\n",
}


def read(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode())
    embedding, notes = read_vectors(path, Monitor(), **options)
    return embedding.words, embedding.matrix.tolist(), notes


@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_a_table_gives_its_words_alone(tmp_path, content):
    assert read(tmp_path / "v.csv", content) == (WORDS, MATRIX, [])
    assert looks_like_vectors(tmp_path / "v.csv")
    assert inspect_vectors(tmp_path / "v.csv")[1] == 3


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC])
def test_awkward_words_survive_a_table(tmp_path, delimiter, quoting):
    words = ("the", ",", '"', "new york", "1984", "nan", "a;b", "北京", "word", "\\", '5"')
    matrix = np.random.default_rng(0).standard_normal((len(words), 4), np.float32).tolist()
    text = io.StringIO()
    rows = [["", *range(4)], *([word, *row] for word, row in zip(words, matrix, strict=True))]
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
    assert read(tmp_path / "v.csv", text.getvalue()) == (words, matrix, [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('"V1" "V2"\n"a\\"b" 0.5 1\n"\\"" 1 2\n"\\" 3 4\n', ('a"b', '"', "\\")),
        (",0,1\n17,0.5,1\n4,0.25,2\n", ("17", "4")),
        ("0 1\nboat 0.5 1\nsea 0.25 2\n", WORDS),
        ("boat 0 1\nsea 0.5 0.25\n", WORDS),
        ('" 0.5 1\n"so" 0.25 2\n, 1 1\n', ('"', '"so"', ",")),
    ],
)
def test_titles_and_quotes_are_told_from_words(tmp_path, content, words):
    assert read(tmp_path / "v.txt", content)[0] == words


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("sky,1,,2", "line 5 has 2 numbers"),
        ("sky,1", "line 5 has 1 number "),
        ("sky,1,2,3,4", "line 5 has 4 numbers"),
        ("sky,1,NA,2", "line 5 has “NA”"),
    ],
)
def test_a_faulty_row_of_a_table_is_refused_with_its_line(tmp_path, last, cause):
    with pytest.raises(W2VError, match=cause):
        read(tmp_path / "v.csv", TABLES["pandas, commas"] + f"sun,1,2,3.5\n{last}\n")


@pytest.mark.parametrize(
    "content",
    [
        "text,year,score\nA fine film,1999,0.5\nToo long by far,2004,0.25\n",
        "id,text,year,stars\n1,Fine,1999,5\n2,Dull,2004,1\n",
        "author,text,x,y\nAnn,Fine,0.5,0.1\nBob,Dull,0.2,0.3\n",
        "1914 1918\nThe war went on for four years.\n",
    ],
)
def test_a_table_of_texts_is_not_taken_for_vectors(tmp_path, content):
    (tmp_path / "a.csv").write_text(content)
    assert not looks_like_vectors(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "labels",
    [
        "boat\nsea\n",
        "id\ttoken\n0\tboat\n1\tsea\n",
        "Nr\tArt\tWort\n0\tnoun\tboat\n1\tnoun\tsea\n",
        "\t0\n0\tboat\n1\tsea\n",
        "word\nboat\nsea\n",
        "boat\t70\nsea\t31\n",
        '"boat"\r\n"sea"\r\n',
    ],
)
def test_projector_labels_are_the_column_of_words(tmp_path, labels):
    (tmp_path / "meta.tsv").write_bytes(labels.encode("utf-16"))
    assert read(tmp_path / "vecs.tsv", NUMBERS) == (WORDS, MATRIX, [])
    assert read(tmp_path / "vecs.tsv", limit=1) == (WORDS[:1], MATRIX[:1], [])


@pytest.mark.parametrize(
    ("vectors", "labels"),
    [
        ("vecs.tsv", "meta.tsv"),
        ("vectors.tsv", "metadata.tsv"),
        ("tensors.tsv", "Metadata.tsv"),
        ("news_tensor.tsv", "news_metadata.tsv"),
        ("vecs (2).tsv", "meta (2).tsv"),
        ("mine.tsv", "mine.metadata.tsv"),
    ],
)
def test_either_file_of_a_projector_pair_opens_it(tmp_path, vectors, labels):
    (tmp_path / "other.tsv").write_text("9\t9\t9\n")
    (tmp_path / "other.metadata.tsv").write_text("other\n")
    (tmp_path / vectors).write_text(NUMBERS)
    (tmp_path / labels).write_text("boat\nsea\n")
    for name in (vectors, labels):
        assert looks_like_vectors(tmp_path / name)
        assert read(tmp_path / name) == (WORDS, MATRIX, [])


def test_labels_that_fit_no_file_or_two_are_refused(tmp_path):
    (tmp_path / "meta.tsv.gz").write_bytes(gzip.compress(b"boat\nsea\nsky\n"))
    with pytest.raises(W2VError, match="2 rows, and its metadata 3 labels"):
        read(tmp_path / "a.tsv", NUMBERS)
    (tmp_path / "b.tsv").write_text(NUMBERS)
    with pytest.raises(W2VError, match=r"a\.tsv, b\.tsv"):
        read(tmp_path / "meta.tsv.gz")


def test_a_first_row_of_two_whole_numbers_is_no_header(tmp_path):
    (tmp_path / "meta.tsv").write_text("boat\nsea\n")
    assert read(tmp_path / "vecs.tsv", "1\t2\n0.5\t4\n")[:2] == (WORDS, [[1, 2], [0.5, 4]])
    assert read(tmp_path / "v.tsv", "1\t2\nboat\t0.5\t4\n")[:2] == (("boat",), [[0.5, 4]])


_SCRAPS = st.sampled_from(
    [*',;\t \n\r"\\\0-', "\n\n", "0", "1", "2", "0.5", "1,5", "1e99", "nan", "word", "é", ""]
)


@settings(max_examples=300)
@given(
    table=st.sampled_from([*TABLES.values(), NUMBERS, ""]),
    changes=st.lists(st.tuples(st.integers(0, 70), st.integers(0, 6), _SCRAPS), max_size=8),
    labels=st.lists(_SCRAPS, max_size=9).map("".join),
    limit=st.sampled_from([None, 1]),
)
def test_a_mangled_table_gives_vectors_or_a_cause(tmp_path, table, changes, labels, limit):
    for place, length, scrap in changes:
        table = table[:place] + scrap + table[place + length :]
    (tmp_path / "meta.tsv").write_bytes(labels.encode())
    try:
        words, matrix, _ = read(tmp_path / "v.tsv", table, limit=limit)
    except W2VError as error:
        assert "v.tsv" in str(error) and "damaged" not in str(error)
    else:
        assert len(set(words)) == len(matrix) > 0 and np.isfinite(matrix).all()
