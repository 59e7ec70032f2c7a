import re

import pandas as pd
import pytest
from markupsafe import Markup

from lecture_lib import files, plots, significance

TYPED = '"><script>alert(1)</script> $x$ {body}'


def test_text_is_escaped_wherever_it_appears():
    table = pd.DataFrame({TYPED: [TYPED]}, index=pd.Index([TYPED], name=TYPED))
    chart = plots.bar_chart(pd.Series({TYPED: 1.0}), title=TYPED, xlabel="x")
    page = files.Report(TYPED, {TYPED: [TYPED, Markup(TYPED), table, chart]}).html()
    assert "<script" not in page
    # Title twice, heading, two paragraphs, four places in the table, and the picture's alt.
    assert page.count("&lt;script&gt;alert(1)&lt;/script&gt; $x$ {body}") == 10


def test_a_report_holds_its_own_pictures_and_results():
    chart = plots.bar_chart(pd.Series({"a": 1.0}), title="A", xlabel="x")
    result = significance.compare([1, 1], [1, 1], [1, 0], n_resamples=10)
    page = files.Report("R", {"Chart": chart, "Test": result}).html()
    assert re.findall(r'(?:src|href)="(.{22})', page) == ["data:image/png;base64,"]
    assert "+0.5000" in page


def test_saving_never_overwrites_and_never_piles_up_copies(tmp_path):
    (mine := tmp_path / "report.html").write_text("mine")
    report = files.Report("Résumé", {})
    assert report.save(mine) == report.save(mine) == tmp_path / "report-2.html"
    assert mine.read_text() == "mine"
    assert (tmp_path / "report-2.html").read_bytes() == report.html().encode()


def test_an_unknown_part_or_ending_is_refused(tmp_path):
    with pytest.raises(TypeError, match="can hold"):
        files.Report("R", {"Part": object()})
    with pytest.raises(ValueError, match=r"\.html"):
        files.Report("R", {}).save(tmp_path / "data.csv")


def test_years_and_small_p_values_are_shown_as_they_are():
    table = pd.DataFrame({"p": [0.00004, 0.5], "since": [2019, None]}, index=[2021, 2022])
    cells = re.findall(r"<t[hd][^>]*>([^<]*)", files.Report("R", {"T": table}).html())
    assert cells[3:] == ["2021", "4e-05", "2019", "2022", "0.500", ""]
