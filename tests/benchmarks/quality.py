"""From the file to saved vectors in five epochs. gensim scores both sides."""

from gensim.models import KeyedVectors

from tests.benchmarks.measuring import (
    MODES,
    gensim_training,
    header,
    line,
    medians,
    our_training,
    warm_up,
)

EPOCHS, THREADS = 5, (1, 2, 16)


def scores(options, name):
    vectors = KeyedVectors.load_word2vec_format(options.folder / name, binary=True)
    accuracy = vectors.evaluate_word_analogies(options.analogies, restrict_vocab=30_000)[0]
    return 100 * accuracy, vectors.evaluate_word_pairs(options.pairs, delimiter=None)[1].statistic


def run(options):
    warm_up(options)
    header(
        "Five epochs",
        "Trainer",
        "Whole process",
        "Times as fast",
        "Peak memory",
        "Analogies",
        "Pairs, ρ",
    )
    for mode in MODES:

        def gensim(mode=mode):
            return *gensim_training(options, mode, EPOCHS)[0][:2], *scores(options, "gensim.bin")

        def ours(threads, mode=mode):
            outcome = our_training(options, mode, EPOCHS, threads=threads)[0]
            return *outcome[:2], *scores(options, "ours.bin")

        names = [f"gensim, {options.threads} threads", *(f"w2vgui, {count}" for count in THREADS)]
        results = medians(options, gensim, *(lambda count=count: ours(count) for count in THREADS))
        for name, (seconds, megabytes, accuracy, rho) in zip(names, results, strict=True):
            ratio = f"{results[0][0] / seconds:.1f}"
            line(
                mode,
                name,
                f"{seconds:.1f} s",
                ratio,
                f"{megabytes:.0f} MB",
                f"{accuracy:.1f}%",
                f"{rho:.3f}",
            )
