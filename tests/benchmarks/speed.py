"""One epoch of training alone. Ours computes the loss as it goes, and gensim does not."""

import statistics

from tests.benchmarks.measuring import (
    MODES,
    gensim_training,
    header,
    line,
    medians,
    our_training,
    warm_up,
)


def run(options):
    warm_up(options)
    header(
        f"Dimension {options.dim}",
        "gensim",
        "w2vgui",
        "Times as fast",
        f"{options.threads} threads against 1",
    )
    ratios = [compare(options, mode) for mode in MODES]
    line("Geometric mean", "", "", f"{statistics.geometric_mean(ratios):.1f}", "")


def compare(options, mode):
    variants = {mode: ()}
    if mode == "Skip-gram NS":
        variants[f"{mode}, fresh negatives"] = ("--fresh-negatives",)
    ours = [
        lambda flags=flags, threads=threads: our_training(
            options, mode, 1, *flags, threads=threads
        )[1]
        for flags in variants.values()
        for threads in (options.threads, 1)
    ]
    theirs, *times = medians(options, lambda: gensim_training(options, mode, 1)[1], *ours)
    for name, several, one in zip(variants, times[::2], times[1::2], strict=True):
        line(
            name,
            f"{theirs:.1f} s",
            f"{several:.2f} s",
            f"{theirs / several:.1f}",
            f"{one / several:.2f}",
        )
    return theirs / times[0]
