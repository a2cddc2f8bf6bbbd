"""w2vgui neighbours"""

from argparse import Namespace

from w2vgui.cli.inputs import named_space
from w2vgui.cli.terminal import print_json
from w2vgui.vectors.word_vectors import public_face


def run(options: Namespace) -> None:
    found = public_face(named_space(options.file)).neighbours(" ".join(options.query), options.n)
    if options.json:
        print_json([neighbour._asdict() for neighbour in found])
    else:
        for word, similarity in found:
            print(f"{word}\t{similarity:.4f}")
