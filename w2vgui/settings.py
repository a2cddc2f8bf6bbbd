"""Every setting, declared once. The form, the flags and the project file all read this."""

import dataclasses
import numbers
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from w2vgui.errors import W2VError
from w2vgui.i18n import tr, tr_later

CBOW, SKIPGRAM = "cbow", "skipgram"
HS, NS = "hs", "ns"
CONTEXT_TO_WORD, WORD_TO_CONTEXT = "context-to-word", "word-to-context"
AUTOMATIC, CHINESE, JAPANESE, TURKISH, OTHER = "auto", "zh", "ja", "tr", "other"
DEFAULT_RATES = {CBOW: 0.05, SKIPGRAM: 0.025}


@dataclass(frozen=True)
class Spec:
    """The label, the help and the choices' labels are English. Pass them to `tr` to show them."""

    kind: type
    label: str
    help: str
    bounds: tuple[float, float] | None = None
    choices: Mapping[str, str] | None = None  # Each value with its label.
    has_flag: bool = True


def _setting(default: Any, kind: type, label: str, help: str, **more: Any) -> Any:
    metadata = {"spec": Spec(kind, label, help, **more)}
    if kind is dict:
        return field(default_factory=dict, hash=False, metadata=metadata)
    return field(default=default, metadata=metadata)


def specs(settings_class: Any) -> Iterator[tuple[str, Spec]]:
    for declared in dataclasses.fields(settings_class):
        yield declared.name, declared.metadata["spec"]


def _checked(spec: Spec, value: Any) -> Any:
    """`value` as the plain type that its setting declares."""
    details: dict[str, Any] = {}
    if spec.choices:
        valid = isinstance(value, str) and value in spec.choices
        refusal = tr_later("{label} must be one of {choices}, not {value}.")
        details = {"choices": ", ".join(spec.choices)}
    elif spec.bounds:
        low, high = spec.bounds
        whole = spec.kind is int
        is_number = isinstance(value, numbers.Integral if whole else numbers.Real)
        valid = is_number and not isinstance(value, bool) and low <= value <= high
        refusal = (
            tr_later("{label} must be a whole number from {low:,} to {high:,}, not {value}.")
            if whole
            else tr_later("{label} must be a number from {low:,} to {high:,}, not {value}.")
        )
        details = {"low": low, "high": high}
    elif spec.kind is tuple:
        valid = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
        refusal = tr_later("{label} must be a list of words, not {value}.")
    elif spec.kind is dict:
        valid = isinstance(value, dict) and all(isinstance(item, str) for item in value.values())
        refusal = tr_later("{label} must be a mapping from names to text, not {value}.")
    elif spec.kind is bool:
        valid = isinstance(value, bool)
        refusal = tr_later("{label} must be true or false, not {value}.")
    else:
        valid = isinstance(value, str)
        refusal = tr_later("{label} must be text, not {value}.")
    if not valid:
        raise W2VError(tr(refusal, label=tr(spec.label), value=repr(value), **details))
    return spec.kind(value)


class _Validated:
    def __post_init__(self) -> None:
        for name, spec in specs(self):
            value = getattr(self, name)
            if value is not None or getattr(type(self), name, ()) is not None:
                object.__setattr__(self, name, _checked(spec, value))


# fmt: off
@dataclass(frozen=True, kw_only=True)
class TextSettings(_Validated):
    """How files become tokens."""

    keep_case: bool = _setting(
        False, bool, tr_later("Keep case"),
        tr_later("Treat Apple and apple as different words."))
    tokens: str = _setting(
        "words", str, tr_later("Split into"),
        tr_later("Find words and drop punctuation, or split already tokenised text at spaces "
                 "only."),
        choices={"words": tr_later("Words"), "whitespace": tr_later("At spaces only")})
    encoding: str | None = _setting(
        None, str, tr_later("Encoding"),
        tr_later("How the files' bytes are read. Detected unless given."))
    text_column: str | None = _setting(
        None, str, tr_later("Text column"),
        tr_later("The column of a table that holds the text."))
    drop_numbers: bool = _setting(
        False, bool, tr_later("Drop numbers"),
        tr_later("Leave out tokens that have digits and no letter."), has_flag=False)
    join_lines: bool = _setting(
        False, bool, tr_later("Join wrapped lines"),
        tr_later("End a window only at a blank line, and mend words that a hyphen splits between "
                 "lines. For text that is wrapped at a fixed width."),
        has_flag=False)
    drop_markup: bool = _setting(
        False, bool, tr_later("Drop leftover markup"),
        tr_later("Leave out HTML tags that stand in the text, and read its entities as letters."),
        has_flag=False)
    drop_duplicates: bool = _setting(
        False, bool, tr_later("Drop duplicate documents"),
        tr_later("Keep only the first of identical documents."), has_flag=False)
    find_phrases: bool = _setting(
        False, bool, tr_later("Detect phrases"),
        tr_later("Join pairs that go together far more than by chance, such as new_york."),
        has_flag=False)
    stop_words: tuple[str, ...] = _setting(
        (), tuple, tr_later("Stop words"),
        tr_later("Words to leave out altogether."), has_flag=False)
    keep_whole: tuple[str, ...] = _setting(
        (), tuple, tr_later("Keep whole"),
        tr_later("Names and terms that must not be split."), has_flag=False)
    merges: Mapping[str, str] = _setting(
        {}, dict, tr_later("Merge"),
        tr_later("Spellings that count as one word."), has_flag=False)
    lemmas: str | None = _setting(
        None, str, tr_later("Lemmas"),
        tr_later("Count each word as its dictionary form in this language, so that “went” is "
                 "“go”."), has_flag=False)
    metadata: str | None = _setting(
        None, str, tr_later("Metadata"),
        tr_later("A spreadsheet with a row for each file. One among the files is found unasked."))
    left_out: tuple[str, ...] = _setting(
        (), tuple, tr_later("Documents left out"),
        tr_later("The names of documents that are not used."), has_flag=False)
    subset_field: str | None = _setting(
        None, str, tr_later("Subset field"),
        tr_later("The metadata field that picks a subset."), has_flag=False)
    subset_values: tuple[str, ...] = _setting(
        (), tuple, tr_later("Subset values"),
        tr_later("Only documents with one of these are used."), has_flag=False)
    file_encodings: Mapping[str, str] = _setting(
        {}, dict, tr_later("Encodings by file"),
        tr_later("Exceptions to the encoding."), has_flag=False)
    file_columns: Mapping[str, str] = _setting(
        {}, dict, tr_later("Text columns by file"),
        tr_later("Exceptions to the text column."), has_flag=False)
    language: str = _setting(
        AUTOMATIC, str, tr_later("Language"),
        tr_later("Decides how Chinese characters are split into words, and the lower case of I."),
        choices={AUTOMATIC: tr_later("Automatic"), CHINESE: tr_later("Chinese"),
                 JAPANESE: tr_later("Japanese"), TURKISH: tr_later("Turkish"),
                 OTHER: tr_later("Another language")}, has_flag=False)
    word_rule: int = _setting(
        2, int, tr_later("Word rule"),
        tr_later("The edition of the rule for words. Older projects keep 1, so that their words "
                 "stay."), bounds=(1, 2), has_flag=False)


@dataclass(frozen=True, kw_only=True)
class TrainingSettings(_Validated):
    """How tokens become vectors."""

    architecture: str = _setting(
        CBOW, str, tr_later("Architecture"),
        tr_later("CBOW predicts a word from the mean of its context. Skip-gram takes one pair of "
                 "words at a time: slower, and better for rare words."),
        choices={CBOW: tr_later("CBOW"), SKIPGRAM: tr_later("Skip-gram")})
    objective: str = _setting(
        NS, str, tr_later("Objective"),
        tr_later("Hierarchical softmax (HS) finds the word by yes/no turns down a tree. Negative "
                 "sampling (NS) tells it apart from a few random words."),
        choices={HS: tr_later("HS"), NS: tr_later("NS")})
    direction: str = _setting(
        CONTEXT_TO_WORD, str, tr_later("Direction"),
        tr_later("For skip-gram. Context to word is what word2vec really does; word to context "
                 "is the textbook form."),
        choices={CONTEXT_TO_WORD: tr_later("Context → word"),
                 WORD_TO_CONTEXT: tr_later("Word → context")})
    dim: int = _setting(
        100, int, tr_later("Dimensions"),
        tr_later("How many numbers make up each word's vector."), bounds=(1, 2000))
    window: int = _setting(
        5, int, tr_later("Window"),
        tr_later("How far the context reaches on each side, at most."), bounds=(1, 100))
    epochs: int = _setting(
        5, int, tr_later("Epochs"),
        tr_later("How many times the whole text is read."), bounds=(1, 10_000))
    learning_rate: float | None = _setting(
        None, float, tr_later("Learning rate"),
        tr_later("The size of the first step; it falls to almost nothing by the end. The default "
                 "is 0.05 for CBOW and 0.025 for skip-gram."), bounds=(0.000001, 100))
    min_count: int = _setting(
        5, int, tr_later("Min count"),
        tr_later("Words seen fewer times than this get no vector."), bounds=(1, 1_000_000_000))
    negative: int = _setting(
        5, int, tr_later("Negatives"),
        tr_later("For NS: how many random words are drawn against each true one."),
        bounds=(1, 100))
    fresh_negatives: bool = _setting(
        False, bool, tr_later("Fresh negatives"),
        tr_later("For context-to-word NS: draw again for every context word, as word2vec.c does, "
                 "instead of once for the position."))
    sample: float = _setting(
        0.001, float, tr_later("Subsampling"),
        tr_later("Skip some occurrences of words that make up more than this share of the text. "
                 "0 keeps them all."), bounds=(0, 1))
    threads: int = _setting(
        0, int, tr_later("Threads"),
        tr_later("0 uses every core. Only a run on one thread can be repeated exactly."),
        bounds=(0, 256))
    seed: int = _setting(
        1, int, tr_later("Seed"),
        tr_later("Decides the starting vectors and every random draw."), bounds=(0, 2**31 - 1))
# fmt: on


def as_plain(settings: Any) -> dict[str, Any]:
    """Settings as JSON holds them."""
    return dataclasses.asdict(settings)


def from_plain(settings_class: Any, values: Any) -> Any:
    if not isinstance(values, dict):
        raise W2VError(tr("Settings must be given as names with values."))
    if unknown := sorted(values.keys() - dict(specs(settings_class))):
        raise W2VError(tr("There is no setting called “{name}”.", name=unknown[0]))
    return settings_class(**values)


def flag_name(name: str) -> str:
    return "--" + name.replace("_", "-")


def shown_value(name: str, settings: TrainingSettings) -> str:
    """A training setting as a table or a run's name gives it."""
    value = start_rate(settings) if name == "learning_rate" else getattr(settings, name)
    if choices := dict(specs(settings))[name].choices:
        return tr(choices[str(value)])
    return (tr("yes") if value else tr("no")) if isinstance(value, bool) else f"{value:.10g}"


def start_rate(settings: TrainingSettings) -> float:
    return settings.learning_rate or DEFAULT_RATES[settings.architecture]


def thread_count(settings: TrainingSettings) -> int:
    if hasattr(os, "sched_getaffinity"):
        return settings.threads or len(os.sched_getaffinity(0))
    return settings.threads or os.cpu_count() or 1


def applies(name: str, settings: TrainingSettings) -> bool:
    """Whether a training setting has any effect under the chosen rule."""
    skipgram, sampling = settings.architecture == SKIPGRAM, settings.objective == NS
    return {
        "direction": skipgram,
        "negative": sampling,
        "fresh_negatives": skipgram and sampling and settings.direction == CONTEXT_TO_WORD,
    }.get(name, True)


def rule_name(settings: TrainingSettings) -> str:
    objective = shown_value("objective", settings)
    if settings.architecture == CBOW:
        return tr("CBOW {objective}", objective=objective)
    if settings.direction == WORD_TO_CONTEXT:
        return tr("Skip-gram {objective} (word → context)", objective=objective)
    return tr("Skip-gram {objective}", objective=objective)
