"""word2vec in plain NumPy, to be read: the update that w2vgui makes, without the speed.

    python word2vec_numpy.py TEXT_FILE WORD [cbow | skipgram] [ns | hs]

The text has a sentence on each line, and spaces between its words. MIT licence.
"""

import heapq
import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np


def huffman_paths(counts):
    """For each word, the (inner node, right answer) pairs on its way down from the root."""
    heap = [(count, -word, [word]) for word, count in enumerate(counts)]
    heapq.heapify(heap)
    paths = [[] for _ in counts]
    for merge in range(1, len(counts)):  # Join the two rarest branches. The last join is the root.
        light, heavy = heapq.heappop(heap), heapq.heappop(heap)
        for label, (_, _, words) in ((1, light), (0, heavy)):
            for word in words:
                paths[word].insert(0, (len(counts) - 1 - merge, label))
        heapq.heappush(heap, (light[0] + heavy[0], merge, light[2] + heavy[2]))
    return paths


def update(v, theta, inputs, questions, rate):
    """One step of logistic regression for each yes/no question, and then the inputs move."""
    x = v[inputs].mean(axis=0)
    e = np.zeros_like(x)
    for row, label in questions:
        q = 0.5 + 0.5 * np.tanh(x @ theta[row] / 2)  # The sigmoid of x·θ: the chance of yes.
        g = rate * (label - q)
        e += g * theta[row]  # With θ as it was, before the next line changes it.
        theta[row] += g * x
    for word in inputs:
        v[word] += e


def train(sentences, cbow=True, hs=False, dim=16, window=3, negative=5, epochs=5, rate=0.05):
    """Returns the words, commonest first, their vectors v, and the classifiers θ."""
    rng = np.random.default_rng(1)
    words, counts = zip(*Counter(w for line in sentences for w in line).most_common(), strict=True)
    number = {word: n for n, word in enumerate(words)}
    paths, noise = huffman_paths(counts), np.array(counts) ** 0.75
    v = rng.uniform(-1 / dim, 1 / dim, (len(words), dim))
    theta = np.zeros_like(v)  # A row for each word, or for each inner node of the tree.
    read, total = 0, epochs * sum(counts)
    for sentence in [[number[word] for word in line] for line in sentences] * epochs:
        for i, w in enumerate(sentence):
            radius = rng.integers(1, window + 1)  # So near words count more often than far ones.
            context = sentence[max(0, i - radius) : i] + sentence[i + 1 : i + 1 + radius]
            if hs:  # Hierarchical softmax: which way, at each fork on the path to w?
                questions = paths[w]
            else:  # Negative sampling: say yes to w, and no to a few words drawn at random.
                drawn = rng.choice(len(words), negative, p=noise / noise.sum())
                questions = [(w, 1)] + [(z, 0) for z in dict.fromkeys(drawn) if z != w]
            # CBOW predicts w from its whole context at once, and skip-gram from each word in turn.
            for inputs in [context] if cbow and context else [[u] for u in context]:
                update(v, theta, inputs, questions, rate * (1 - 0.9999 * read / total))
            read += 1
    return words, v, theta


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= {"cbow", "skipgram", "ns", "hs"}:
        sys.exit(__doc__)
    path, query, *mode = sys.argv[1:]
    text = [re.findall(r"\w+", line) for line in Path(path).read_text("utf-8").lower().split("\n")]
    if not any(query.lower() in line for line in text):
        sys.exit(f"{query} is not a word of the text.")
    words, v, _ = train(text, cbow="skipgram" not in mode, hs="hs" in mode)
    unit = v / np.linalg.norm(v, axis=1, keepdims=True)
    cosines = unit @ unit[words.index(query.lower())]
    for row in np.argsort(-cosines)[1:11]:  # The first is the word itself.
        print(f"{cosines[row]:6.3f}  {words[row]}")
