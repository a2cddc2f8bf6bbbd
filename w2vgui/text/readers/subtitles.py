"""SRT and WebVTT: the speech, once, with a line for each sentence."""

import html
import itertools
import re
from typing import NamedTuple

from w2vgui.errors import W2VError
from w2vgui.i18n import tr
from w2vgui.text.document import Document
from w2vgui.text.readers.reading import Reading

_TIME = r"((?:\d{1,4}:){1,2}\d{1,2})(?:[.,:]\d{1,3})?"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*--?>[ \t]*{_TIME}.*", re.MULTILINE)
SIGNATURE = re.compile(rf"\s*+(?:WEBVTT\b|\d+[ \t]*\n\s*+{_TIME} *--> *\d)".encode())
_REMARK = re.compile(r"\n\n(?:NOTE|STYLE|REGION)\b.*(?:\n.+)*")
_STYLING = re.compile(r"<rt>[^<]*|</?[A-Za-z\d][^<>\n]*>|\{[\\yY][^{}\n]*\}")
_SENTENCE_END = re.compile(r"[.!?。！？♪][\"”’»)\]]?$")
_PAUSE_SECONDS = 3


class _Cue(NamedTuple):
    start: int
    end: int
    lines: list[list[str]]  # The words of each.


def read_subtitles(reading: Reading) -> list[Document]:
    text = reading.text()
    timings = list(_TIMING.finditer(text))
    if not timings:
        raise W2VError(tr("It holds no subtitles: no line gives a start and an end time."))
    cues = []
    for timing, following in zip(timings, [*timings[1:], None], strict=True):
        body = text[timing.end() : following.start() if following else None]
        if lines := _speech(_without_label(body) if following else body):
            cues.append(_Cue(_seconds(timing[1]), _seconds(timing[2]), lines))
    parts = []
    ends = [0, *(cue.end for cue in cues)]
    for cue, repeated, last_end in zip(cues, _repeats(cues), ends, strict=False):
        if speech := " ".join(_words(cue.lines)[repeated:]):
            parts.append("\n" * (cue.start - last_end >= _PAUSE_SECONDS) + speech)
            parts.append("\n" if _SENTENCE_END.search(speech) else " ")
    return reading.as_document(re.sub(r"[ \n]\n", "\n", "".join(parts)).strip())


def _seconds(time: str) -> int:
    return sum(int(part) * 60**place for place, part in enumerate(reversed(time.split(":"))))


def _without_label(body: str) -> str:
    """The next cue's number or name stands above its times."""
    above, _, last = body.removesuffix("\n").rpartition("\n")
    if last.strip().isdigit() or (above.strip() and not above.rpartition("\n")[2].strip()):
        return above
    is_named = last.strip() and above and not above.strip()  # After a cue with no speech.
    return above if is_named else body


def _speech(body: str) -> list[list[str]]:
    plain = html.unescape(_STYLING.sub("", _REMARK.sub("", body)).replace("\\N", "\n"))
    return [words for line in plain.split("\n") if (words := line.split())]


def _words(lines: list[list[str]]) -> list[str]:
    return [word for line in lines for word in line]


def _repeats(cues: list[_Cue]) -> list[int]:
    """How many words of each cue were still on screen from the one before.

    Rolling captions do so all the time. Anywhere else, a repeat was spoken again.
    """
    counts, rolls = [0], 0
    for before, cue in itertools.pairwise(cues):
        words = _words(cue.lines)
        rests = (_words(before.lines[-kept:]) for kept in range(min(len(before.lines), 4), 0, -1))
        counts.append(next((len(rest) for rest in rests if words[: len(rest)] == rest), 0))
        rolls += counts[-1] > 0 and cue.lines != before.lines and cue.start - before.end <= 1
    return counts if rolls * 3 >= len(cues) - 1 and rolls else [0] * len(cues)
