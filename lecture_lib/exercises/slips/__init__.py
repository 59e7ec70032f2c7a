"""Naming the slip in a wrong answer, to any exercise.

A diagnosis is given only if it accounts for every failing case. Causes come before symptoms.
"""

from lecture_lib.exercises.running import unattended
from lecture_lib.exercises.slips import calling, circumstances, repairs, results, symptoms, variants
from lecture_lib.exercises.trial import Trial


def diagnose(trial: Trial) -> tuple[str, int]:
    """The slip, or ``""``, and the position of the smallest case that shows it."""
    try:
        with unattended():
            return _diagnose(trial)
    except KeyboardInterrupt:
        raise
    except BaseException:  # a result too odd to reason about must not cost the student the verdict
        return "", trial.failing[0]


def _diagnose(trial: Trial) -> tuple[str, int]:
    first = trial.failing[0]
    # Unlike slips can give the same results, as // and a == of whole lists do. The code tells.
    if said := calling.slip(trial) or repairs.plain_slip(trial):
        return said, first
    if said := variants.known_mistake(trial, trial.failing):
        return said, first
    broken = [i for i in trial.failing if i not in trial.wrong]
    besides = f" There is a second slip, on other cases. {symptoms.breakage(trial, broken)}"
    if broken and (said := variants.known_mistake(trial, trial.wrong)):
        return said + besides, trial.wrong[0]
    if not broken and (said := results.slip(trial)):
        return said, first
    symptom = symptoms.symptom(trial)
    if cause := repairs.slip(trial):
        # A guess at what an error means would only distract from its cause.
        raised = any(trial.actual[i].error for i in trial.failing)
        return cause if raised else f"{symptom} {cause}".strip(), first
    if said := (broken and results.slip(trial)) or variants.slip(trial):
        return said + besides * bool(broken), trial.wrong[0]
    if said := variants.two_mistakes(trial):
        return said, first
    clue = circumstances.circumstance(trial) or circumstances.unused(trial)
    return f"{symptom} {clue}".strip(), first
