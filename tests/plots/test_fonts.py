import subprocess
import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

DRAW = """
import hashlib, sys
import pandas as pd
from matplotlib.font_manager import fontManager
fontManager.ttflist = [font for font in fontManager.ttflist if "DejaVu" in font.name]
for path in sys.argv[1:]:
    fontManager.addfont(path)
from lecture_lib import plots
for label in ("good", "\\u597d"):
    chart = plots.bar_chart(pd.Series({label: 1.0}), title=label, xlabel="x")
    print(hashlib.sha256(chart.png()).hexdigest())
"""


def write_font(path):
    """A font of one Chinese character, drawn as a triangle, under a real font's name."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 800))
    pen.lineTo((1000, 0))
    pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "hao"])
    font.setupCharacterMap({ord("好"): "hao"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "hao": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (1000, 0), "hao": (1000, 0)})
    font.setupHorizontalHeader(ascent=1200, descent=-400)
    font.setupNameTable({"familyName": "SimHei", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.save(path)


def test_a_chinese_font_draws_chinese_labels_and_changes_no_other_figure(tmp_path):
    write_font(path := tmp_path / "chinese.ttf")
    without, with_font = (
        subprocess.run([sys.executable, "-c", DRAW, *fonts], capture_output=True, check=True)
        for fonts in ([], [path])
    )
    (english, boxes), (same, chinese) = without.stdout.split(), with_font.stdout.split()
    assert english == same
    assert chinese != boxes
    assert b"findfont" not in without.stderr + with_font.stderr
