"""A run in words for a paper, with the command that repeats it."""

import os
import shlex
import subprocess
import unicodedata
from collections.abc import Collection, Sequence
from typing import Any

from w2vgui.i18n import sentences, tr, tr_count
from w2vgui.project.model import Run
from w2vgui.settings import (
    CBOW,
    CONTEXT_TO_WORD,
    HS,
    JAPANESE,
    WORD_TO_CONTEXT,
    TextSettings,
    TrainingSettings,
    applies,
    as_plain,
    flag_name,
    specs,
    start_rate,
    thread_count,
)
from w2vgui.text.corpus import Corpus
from w2vgui.text.languages import Languages
from w2vgui.text.loading import sample_of
from w2vgui.text.merging import merges_as_text
from w2vgui.text.metadata import fields_in
from w2vgui.text.segmenters import UNSPACED
from w2vgui.version import VERSION
from w2vgui.words.comparison import Comparison
from w2vgui.words.lists import WordList

_PASTED_FILE = "pasted.txt"
_SOURCES = (
    "Mikolov, T., Chen, K., Corrado, G. and Dean, J. (2013a). Efficient estimation of word "
    "representations in vector space. arXiv:1301.3781.\n"
    "Mikolov, T., Sutskever, I., Chen, K., Corrado, G. and Dean, J. (2013b). Distributed "
    "representations of words and phrases and their compositionality. arXiv:1310.4546."
)


def _changed(settings: TextSettings) -> list[str]:
    default = TextSettings()
    return [
        name for name, _ in specs(settings) if getattr(settings, name) != getattr(default, name)
    ]


def needs_settings_file(corpus: Corpus) -> bool:
    declared = dict(specs(TextSettings))
    return any(not declared[name].has_flag for name in _changed(corpus.settings))


def _flag(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [flag_name(name)] if value else []
    text = str(value)
    return [f"{flag_name(name)}={text}"] if text.startswith("-") else [flag_name(name), text]


def _command_line(corpus: Corpus, settings: TrainingSettings, settings_file: str = "") -> list[str]:
    words = ["w2vgui", "train", *(corpus.sources or [_PASTED_FILE]), "-o", "vectors.bin"]
    if settings_file:
        return [*words, "--settings", settings_file]
    for name in _changed(corpus.settings):
        words += _flag(name, getattr(corpus.settings, name))
    used = {"learning_rate": start_rate(settings), "threads": thread_count(settings)}
    for name, _ in specs(settings):
        if applies(name, settings):
            words += _flag(name, used.get(name, getattr(settings, name)))
    return words


def _about_text(corpus: Corpus) -> str:
    text, sample = corpus.settings, sample_of(corpus)
    size = tr_count(
        "The corpus was “{name}” ({count:,} document, {tokens:,} tokens).",
        "The corpus was “{name}” ({count:,} documents, {tokens:,} tokens).",
        len(corpus.used_documents), name=corpus.name, tokens=len(corpus),
    )  # fmt: skip
    fields = [
        field for field in fields_in(corpus, is_whole=True) if field.name == text.subset_field
    ]
    values = (
        fields[0].describe(text.subset_values)
        if fields and fields[0].is_ordered
        else ", ".join(text.subset_values)
    )
    subset = tr(
        "It was limited to the texts whose “{field}” is {values}.",
        field=text.subset_field,
        values=values,
    )
    stops = tr_count(
        "{count:,} stop word was left out.",
        "{count:,} stop words were left out.",
        len(text.stop_words),
    )
    phrases = tr_count(
        "{count:,} phrase was joined.", "{count:,} phrases were joined.", len(corpus.phrases)
    )
    steps = [
        (tr(sample.credit) if sample else "", True),
        (subset, text.subset_field),
        (
            tr("These documents were left out: {names}.", names=", ".join(text.left_out)),
            text.left_out,
        ),
        (tr("The text was split at spaces."), text.tokens == "whitespace"),
        (_about_segmenters(corpus), text.tokens != "whitespace"),
        (tr("Leftover markup was dropped."), text.drop_markup),
        (
            tr("These terms were kept whole: {terms}.", terms=", ".join(text.keep_whole)),
            text.keep_whole,
        ),
        (
            tr(
                "These spellings were merged: {merges}.",
                merges=merges_as_text(text.merges).replace("\n", "; "),
            ),
            text.merges,
        ),
        (
            tr("Words were reduced to lemmas with simplemma ({language}).", language=text.lemmas),
            text.lemmas,
        ),
        (tr("It was lower-cased."), not text.keep_case),
        (tr("Numbers were left out."), text.drop_numbers),
        (stops, text.stop_words),
        (tr("Duplicate documents were left out."), text.drop_duplicates),
        (tr("Wrapped lines were joined."), text.join_lines),
        (phrases, corpus.phrases),
    ]
    return sentences(size, *(sentence for sentence, holds in steps if holds))


def _about_segmenters(corpus: Corpus) -> str:
    has_unspaced = any(map(UNSPACED.match, corpus.stream.words[:1000]))
    is_chinese = (
        has_unspaced
        and Languages(corpus.documents, corpus.settings).of_corpus != JAPANESE
        and any(
            unicodedata.name(word[0], "").startswith("CJK") for word in corpus.stream.words[:1000]
        )
    )
    rule = tr(
        "The text was split into words by w2vgui's word rule {rule}.",
        rule=corpus.settings.word_rule,
    )
    segmenter = "jieba" if is_chinese else "ICU"
    return sentences(
        rule,
        tr("Text with no spaces was segmented with {name}.", name=segmenter)
        if has_unspaced
        else "",
    )


def _about_lists(lists: Sequence[WordList]) -> str:
    return sentences(
        *(
            tr("The list “{name}” was: {words}.", name=one.name, words=", ".join(one.words))
            for one in lists
        )
    )


def _about_training(settings: TrainingSettings, words: Sequence[int]) -> str:
    architecture = {
        CBOW: tr("CBOW"),
        CONTEXT_TO_WORD: tr("skip-gram (context to word)"),
        WORD_TO_CONTEXT: tr("skip-gram (word to context)"),
    }[CBOW if settings.architecture == CBOW else settings.direction]
    objective = tr_count(
        "negative sampling ({count} negative)",
        "negative sampling ({count} negatives)",
        settings.negative,
    )
    draws = (
        tr("Negatives were drawn for each pair.")
        if settings.fresh_negatives
        else tr("Negatives were drawn once for each position.")
    )
    return sentences(
        tr(
            "We trained word2vec (Mikolov et al. 2013a, 2013b) with w2vgui {version}, using "
            "{architecture} with {objective}.",
            version=VERSION, architecture=architecture,
            objective=tr("hierarchical softmax") if settings.objective == HS else objective,
        ),
        draws if applies("fresh_negatives", settings) else "",
        tr(
            "The settings were dimension {dim}, window up to {window}, subsampling at {sample:g}, "
            "epochs {epochs}, a learning rate falling linearly from {rate:g}, seed {seed} and "
            "threads {threads}.",
            **as_plain(settings) | {"threads": thread_count(settings)}, rate=start_rate(settings),
        ),
        tr(
            "A minimum count of {least:,} left a vocabulary of {sizes}.",
            least=settings.min_count, sizes=" / ".join(f"{size:,}" for size in words),
        ),
    )  # fmt: skip


def _about_views(panels: Collection[str]) -> list[tuple[str, str]]:
    """A sentence and its source for each page whose method needs telling."""
    known = {
        "senses": (
            tr(
                "Senses were found by clustering the mean context vectors of a word's occurrences "
                "(after Schütze 1998)."
            ),
            "Schütze, H. (1998). Automatic word sense discrimination. Computational Linguistics "
            "24(1).",
        ),
        "corpora": (
            tr(
                "Change of use was measured on à la carte embeddings (Khodak et al. 2018), and "
                "tested by shuffling documents."
            ),
            "Khodak, M., Saunshi, N., Liang, Y., Ma, T., Stewart, B. and Arora, S. (2018). A la "
            "carte embedding. arXiv:1805.05388.",
        ),
        "documents": (
            tr("Key words were ranked by log-likelihood (Dunning 1993)."),
            "Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. "
            "Computational Linguistics 19(1).",
        ),
    }
    return [about for panel, about in known.items() if panel in panels]


def methods_text(
    run: Run, settings_file: str = "", lists: Sequence[WordList] = (), panels: Collection[str] = ()
) -> str:
    views = _about_views(panels)
    corpus, settings = run.corpus, run.settings
    assert corpus and settings
    reasons = [
        (
            tr("Several threads share the work in a different way each time."),
            thread_count(settings) > 1,
        ),
        (
            tr("The learning rate was changed by hand during the run."),
            run.snapshot.rate_was_changed,
        ),
        (tr("The run was stopped at {share:.0%}.", share=run.progress), run.progress < 1),
    ]
    inexact = [reason for reason, holds in reasons if holds]
    repeat = (
        sentences(tr("A repeat will not be exact."), *inexact)
        if inexact
        else tr("A repeat on the same kind of processor is exact.")
    )
    lead = (
        tr("To repeat it:")
        if corpus.sources
        else tr("To repeat it, save the text as {name}:", name=_PASTED_FILE)
    )
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    command = join(_command_line(corpus, settings, settings_file))
    paragraph = sentences(
        _about_training(settings, [len(run.embedding)]),
        _about_text(corpus),
        _about_lists(lists),
        *(sentence for sentence, _ in views),
        repeat,
    )
    sources = "\n".join([_SOURCES, *(source for _, source in views)])
    return f"{paragraph}\n\n{sources}\n\n{lead}\n{command}\n"


def comparison_text(comparison: Comparison) -> str:
    paragraph = sentences(
        tr("We compared two bodies of text."),
        *map(_about_text, comparison.corpora),
        _about_training(comparison.settings, [len(one) for one in comparison.embeddings]),
        tr(
            "The two models were aligned by orthogonal Procrustes on centred unit vectors, and "
            "each word's cosine distance was tested against the largest standardised distance in "
            "any shuffle."
        ),
        comparison.method,
    )
    return paragraph + "\n"
