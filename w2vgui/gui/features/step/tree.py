"""Hierarchical softmax: the path to the target, in the whole tree or with its sides folded."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from w2vgui.gui.features.step.canvas import CENTRE, RIGHT, Sheet
from w2vgui.gui.theme import Theme
from w2vgui.i18n import tr
from w2vgui.lessons.narration import number, right_chance
from w2vgui.lessons.stepper import Line, Step
from w2vgui.training.huffman import ROOT, HuffmanTree, commonest_below

_MOST_LEAVES = 70
_WHOLE_HEIGHT, PATH_HEIGHT = 300, 140


def paint_tree(
    painter: QPainter, area: QRectF, look: Theme, step: Step, has_room: bool = False
) -> None:
    words = len(step.setup.vocabulary)
    if words <= _MOST_LEAVES and has_room:
        with Sheet(painter, area, look, (max(600, 13 * words), _WHOLE_HEIGHT)) as sheet:
            _paint_whole(sheet, step)
    else:
        with Sheet(
            painter, area, look, (max(600, 44 * len(step.target_decisions) + 130), PATH_HEIGHT)
        ) as sheet:
            _paint_path(sheet, step)


def _is_known(step: Step, index: int) -> bool:
    return step.has_passed(Line.PREDICT, index)


def _is_current(step: Step, index: int) -> bool:
    return index == step.decision_index and Line.PREDICT <= step.line <= Line.MOVE_THETA


def _paint_product(sheet: Sheet, step: Step) -> None:
    chances = [
        right_chance(step.update.decisions[n]) for n in step.target_decisions if _is_known(step, n)
    ]
    target, is_whole = (
        step.setup.vocabulary.words[step.decision.question.target],
        len(chances) == len(step.target_decisions),
    )
    factors = [f"{chance:.2f}" for chance in chances]
    factors = factors if len(factors) <= 9 else [*factors[:4], "…", *factors[-3:]]
    text = f"p({target[:24]} | x) = " + " × ".join(factors + ["…"] * (not is_whole))
    if chances:
        text += f" = {number(math.prod(chances))}"
        text = text if is_whole else tr("{product} so far", product=text)
    sheet.text(sheet.width / 2, 11, text, align=CENTRE, bold=is_whole, room=sheet.width)


def _paint_node(sheet: Sheet, step: Step, index: int, x: float, y: float) -> None:
    look = sheet.look
    if _is_current(step, index):
        sheet.dot(x, y, 11, look.tint(look.colour(4), 0.55))
    sheet.dot(x, y, 6, look.theta if _is_known(step, index) else look.paper, look.theta)


def _paint_path(sheet: Sheet, step: Step) -> None:
    look, tree, words, path = (
        sheet.look,
        step.setup.tree,
        step.setup.vocabulary.words,
        step.target_decisions,
    )
    gap = min(110, (sheet.width - 130) / len(path))
    left = (sheet.width - gap * len(path) - 60) / 2
    spare = min(sheet.height - PATH_HEIGHT, 150)
    y, is_staggered = 58 + spare / 5, gap < 75
    names = int(
        (sheet.height - y - 48) / (1 + is_staggered) // 14 if spare else 1 + (not is_staggered)
    )
    names = max(1, min(names, 5))
    _paint_product(sheet, step)
    for place, index in enumerate(path):
        decision, x = step.update.decisions[index], left + place * gap
        bit = 1 - decision.question.label
        sheet.line((x, y), (x + gap, y), look.theta, 3 if _is_known(step, index) else 1.2)
        sheet.text(x + gap / 2, y - 24, tr("bit {bit}", bit=bit), look.muted, CENTRE, 0.85)
        sheet.text(x + gap / 2, y - 11, f"L={1 - bit}", look.muted, CENTRE, 0.85)
        if _is_known(step, index):
            sheet.text(
                x + gap / 2, y + 12, f"{right_chance(decision):.2f}", look.theta, CENTRE, 0.92, True
            )
        side = int(tree.children[decision.question.row, 1 - bit])
        top = y + 32 + (14 * names + 12) * (place % 2) * is_staggered
        sheet.line((x, y), (x, top - 9), look.rule, 1.4)
        commonest = commonest_below(tree, side, names + 1)
        for line, word in enumerate(commonest[:names]):
            more = " …" if line == names - 1 and len(commonest) > names else ""
            room = min(gap * (1 + is_staggered) - 6, 2 * x)
            sheet.text(x, top + 14 * line, words[word] + more, look.muted, CENTRE, 0.85, room=room)
        _paint_node(sheet, step, index, x, y)
    end = left + gap * len(path)
    target = words[step.decision.question.target]
    width = min(sheet.measure(target, bold=True) + 12, sheet.width - end - 2)
    sheet.box(QRectF(end, y - 11, width, 22), look.tint(look.theta, 0.25))
    sheet.text(end + width / 2, y, target, align=CENTRE, bold=True, room=width - 4)


def _layout(tree: HuffmanTree) -> dict[int, tuple[float, int]]:
    """Each node's place among the leaves, and its depth. A leaf is ~word."""
    places: dict[int, tuple[float, int]] = {}

    def visit(node: int, depth: int) -> float:
        if node < 0:
            across = float(sum(placed < 0 for placed in places))
        else:
            across = sum(visit(int(child), depth + 1) for child in tree.children[node]) / 2
        places[node] = (across, depth)
        return across

    visit(ROOT, 0)
    return places


def _paint_whole(sheet: Sheet, step: Step) -> None:
    look, tree, words = sheet.look, step.setup.tree, step.setup.vocabulary.words
    layout, target = _layout(tree), step.decision.question.target
    level = min(60, (sheet.height - 100) / max(depth for _, depth in layout.values()))
    gap = (sheet.width - 16) / len(words)
    points = {
        node: (8 + (across + 0.5) * gap, 36 + depth * level)
        for node, (across, depth) in layout.items()
    }
    _paint_product(sheet, step)
    for node, children in enumerate(tree.children.tolist()):
        for child in children:
            sheet.line(points[node], points[child], look.tint(look.muted, 0.5).name())
    for word, text in enumerate(words):
        sheet.painter.save()
        sheet.painter.translate(*points[~word])
        sheet.painter.rotate(-90)
        is_target = word == target
        sheet.text(
            -4,
            0,
            text,
            look.theta if is_target else look.muted,
            RIGHT,
            1 if is_target else 0.88,
            is_target,
            62,
        )
        sheet.painter.restore()
    for index in step.target_decisions:
        question = step.update.decisions[index].question
        child = int(tree.children[question.row, 1 - question.label])
        sheet.line(
            points[question.row], points[child], look.theta, 3.5 if _is_known(step, index) else 2
        )
    for index in step.target_decisions:
        decision = step.update.decisions[index]
        (x, y), label = points[decision.question.row], decision.question.label
        _paint_node(sheet, step, index, x, y)
        text = tr(
            "bit {bit}, L={label}", bit=1 - label, label=label
        ) + f": {right_chance(decision):.2f}" * _is_known(step, index)
        width = sheet.measure(text, 0.88, True) + 6
        left = x + 13 if x + 13 + width < sheet.width else x - 13 - width
        sheet.box(QRectF(left, y - 8, width, 16), look.paper, radius=3)
        sheet.text(left + 3, y, text, look.theta, size=0.88, bold=True)
