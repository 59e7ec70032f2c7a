from bs4 import BeautifulSoup

from lecture_lib import explore, practice
from lecture_lib.practice.writing import fixed


def in_sight(explorer):
    shown = BeautifulSoup(explorer.text(), "html.parser")
    assert not shown.details.extract().has_attr("open")
    return shown.text


def test_the_answer_stays_folded_until_it_is_typed():
    explorer, problem = explore.practice("naive_bayes", 4), practice.problem("naive_bayes", 4)
    answer = fixed(problem.answer, 3)
    explorer.set(answer=fixed(problem.slips["no prior"][0], 3))
    assert "leaves out the prior" in in_sight(explorer)
    assert answer not in in_sight(explorer)
    explorer.set(answer=answer.replace(".", ","))
    assert f"Right: {answer}" in in_sight(explorer)


def test_an_answer_is_not_carried_to_another_problem():
    explorer = explore.practice()
    for move in (
        lambda: explorer.press("Fresh numbers"),
        lambda: explorer.set(kind="auc"),
        lambda: explorer.set(seed=9),
    ):
        before = in_sight(explorer)
        explorer.set(answer="7")
        move()
        assert explorer.values()["answer"] == ""
        assert "✗" not in in_sight(explorer)
        assert in_sight(explorer) != before
