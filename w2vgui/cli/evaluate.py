"""w2vgui evaluate"""

import dataclasses
from argparse import Namespace

from w2vgui.cli.inputs import named_embedding
from w2vgui.cli.terminal import print_json, progress_bar
from w2vgui.errors import W2VError
from w2vgui.words.evaluation import DEFAULT_TOP, evaluate, format_score
from w2vgui.words.question_sets import read_set


def run(options: Namespace) -> None:
    questions, embedding = read_set(options.set), named_embedding(options.file)
    with progress_bar() as monitor:
        score = evaluate(embedding, questions, monitor, options.top or DEFAULT_TOP)
    overall = score.overall
    if overall.score is None:
        raise W2VError(
            f"There is no score: the vectors have the words of {overall.covered:,} of the "
            f"{overall.total:,} {score.kind} in “{questions.name}”."
        )
    if options.json:
        sections = [dataclasses.asdict(section) for section in score.sections]
        print_json(dataclasses.asdict(overall) | {"kind": score.kind, "sections": sections})
        return
    tallies = [*(score.sections if len(score.sections) > 1 else ()), overall]
    width = max(len(tally.name) for tally in tallies)
    for tally in tallies:
        shown = format_score(score.kind, tally.score)
        print(f"{tally.name:{width}}  {shown:>10}  {tally.covered:,} of {tally.total:,} covered")
