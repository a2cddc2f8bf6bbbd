"""w2vgui vocab"""

import sys
from argparse import Namespace

from w2vgui.cli.inputs import chosen_settings, named_corpus
from w2vgui.errors import W2VError
from w2vgui.text.vocabulary import build_vocabulary


def run(options: Namespace) -> None:
    text_settings, settings = chosen_settings(options, options.corpus)
    stream = named_corpus(options.corpus, text_settings).stream
    vocabulary = build_vocabulary(stream, settings.min_count)
    if not vocabulary.words:
        raise W2VError(
            f"No word appears {settings.min_count:,} times or more. "
            f"Lower min count (--min-count) to {stream.counts[0]} or less."
        )
    pairs = zip(vocabulary.words, vocabulary.counts.tolist(), strict=True)
    sys.stdout.writelines(f"{word}\t{count}\n" for word, count in pairs)
