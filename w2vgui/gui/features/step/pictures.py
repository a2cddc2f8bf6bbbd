"""Which pictures stand where, on the screen and in a figure."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from w2vgui.gui.features.step import code, diagram, negatives, sentence, tree
from w2vgui.gui.features.step.plane import paint_plane
from w2vgui.gui.theme import Theme
from w2vgui.lessons.lesson_files import OBJECTIVE, PLANE, VECTORS
from w2vgui.lessons.stepper import Stepper
from w2vgui.settings import HS


def paint_step(
    painter: QPainter, area: QRectF, look: Theme, stepper: Stepper, picture: str
) -> None:
    step = stepper.step
    zoom = min(area.width() / (diagram.WIDTH + code.WIDTH), area.height() / 450)
    strip = QRectF(area.left(), area.top(), area.width(), sentence.HEIGHT * min(zoom, 1.5))
    sentence.paint_sentence(painter, strip, look, step)
    body = area.adjusted(0, strip.height() + 4, -code.WIDTH * zoom - 6, 0)
    code.paint_code(painter, area.adjusted(body.width() + 6, strip.height(), 0, 0), look, step)
    is_tree = step.setup.settings.objective == HS
    paint_objective = tree.paint_tree if is_tree else negatives.paint_negatives
    if picture == PLANE and step.setup.settings.dim == 2:
        paint_plane(painter, body, look, stepper)
    elif picture == OBJECTIVE and is_tree:
        tree.paint_tree(painter, body, look, step, has_room=True)
    elif picture == OBJECTIVE:
        paint_objective(painter, body, look, step)
    elif picture == VECTORS:
        diagram.paint_diagram(painter, body, look, step)
    else:
        above = tree.PATH_HEIGHT if is_tree else negatives.HEIGHT
        cut = body.height() * above / (above + diagram.height_for(step) + 8)
        paint_objective(painter, body.adjusted(0, 0, 0, cut - body.height()), look, step)
        diagram.paint_diagram(painter, body.adjusted(0, cut + 8, 0, 0), look, step)
