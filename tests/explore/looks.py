"""Faults that can be seen in an explorer's picture, found by watching it being drawn."""

import itertools

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox

from lecture_lib.plots.canvas import course_style

SLACK = 1.5  # points


class Watcher(RendererBase):
    def __init__(self, figure):
        super().__init__()
        self.size, self.texts, self.lost = figure.bbox.size, [], 0

    def get_canvas_width_height(self):
        return self.size

    def flipy(self):
        return False

    def get_text_width_height_descent(self, s, prop, ismath):
        return text_to_path.get_text_width_height_descent(s, prop, ismath)

    def draw_text(self, gc, x, y, s, prop, angle, ismath=False, mtext=None):
        width, height, descent = self.get_text_width_height_descent(s, prop, ismath)
        box = Bbox.from_bounds(0, -descent, width, height)
        corners = Affine2D().rotate_deg(angle).translate(x, y).transform(box.corners())
        if s.strip() and gc.get_rgb()[3] > 0:
            self.texts.append((s, Bbox([corners.min(axis=0), corners.max(axis=0)]), angle))

    def draw_markers(self, gc, marker_path, marker_trans, path, trans, rgbFace=None):
        room = (gc.get_clip_rectangle() or Bbox([(0, 0), self.size])).padded(SLACK)
        points = trans.transform(path.vertices)
        points = points[~np.isnan(points).any(axis=1)]
        self.lost += int(((points < room.min) | (points > room.max)).any(axis=1).sum())

    def draw_path(self, *_, **__):
        pass

    draw_image = draw_path_collection = draw_quad_mesh = draw_path


def faults(explorer):
    """Text that is cut off or lies on other text, and markers that have left their axes."""
    if explorer.svg() is None:
        return []
    figure = explorer._figure
    with course_style():
        if not hasattr(figure, "still_texts"):
            with figure._without_moving():
                figure.draw(still := Watcher(figure))
            figure.still_texts = still.texts
        seen = Watcher(figure)
        for artist in figure._moving():
            artist.draw(seen)
    texts, page = figure.still_texts + seen.texts, figure.bbox.padded(SLACK)
    found = [f"{seen.lost} markers are outside their axes"] * bool(seen.lost)
    found += [f"{s!r} is cut off" for s, box, _ in texts if page.count_contains(box.corners()) < 4]
    upright = [(s, box.padded(-SLACK / 2)) for s, box, angle in texts if angle % 90 == 0]
    pairs = itertools.combinations([(s, *box.extents.tolist()) for s, box in upright], 2)
    for (s, left, low, right, high), (t, *other) in pairs:
        if left < other[2] and other[0] < right and low < other[3] and other[1] < high:
            found.append(f"{s!r} lies on {t!r}")
    return found
