"""A problem to do on paper, a box for the answer, and the slip named."""

from markupsafe import Markup

from lecture_lib.explore.engine import Explorer, Readout
from lecture_lib.explore.engine.controls import choice, slider, textbox
from lecture_lib.explore.engine.readouts import paragraph
from lecture_lib.practice.registry import KINDS, as_kind, problem

_LAST_SEED = 40  # few enough that the site records every problem
_FOLDED = Markup(
    '<details style="margin-top:0.5em"><summary style="cursor:pointer">Worked solution</summary>'
    "{}</details>"
)


def practice(kind: str = "softmax", seed: int = 1) -> Explorer:
    """Pick a kind of problem, and type its answer. It is ``practice.problem(kind, seed)``."""
    problem(kind, seed)  # refuses what is no kind, or no seed
    last = max(seed, _LAST_SEED)
    box = textbox("your answer", "", wide=False)
    box.continuous_update = False  # a number is judged only once it is whole
    titles = {f"{about.title} (lesson {about.lesson})": name for name, about in KINDS.items()}
    controls = {
        "kind": choice("kind", titles, as_kind(kind)),
        "seed": slider("seed", seed, min(seed, 1), last),
        "answer": box,
    }
    for name in ("kind", "seed"):  # an answer belongs to the problem that it was typed for
        controls[name].observe(lambda _: box.set_trait("value", ""), "value")

    def update(kind: str, seed: int, answer: str) -> Readout:
        posed = problem(kind, seed)
        waiting = "Work it out on paper, type the number in the box, and press Enter."
        said = (
            posed.check(answer)
            if answer.strip()
            else paragraph(Markup("<i>{}</i>").format(waiting))
        )
        text = Markup("{}{}").format(posed.question, said) + _FOLDED.format(posed.solution)
        return Readout(text, offers={"Fresh numbers": {"seed": seed % last + 1, "answer": ""}})

    return Explorer.without_picture(
        update,
        controls=controls,
        alt="A problem to work out by hand",
        presets={"Check": lambda _: {}},  # leaving the box is what sends its text
        lines=11,
    )
