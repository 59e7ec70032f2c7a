import pickle

import pytest

from lecture_lib.exercises.slip_tables import Slip
from lecture_lib.exercises.trial import Trial

_OUTCOMES = {}


@pytest.fixture
def bank_runs_once(monkeypatch):
    """The bank's cases are seeded, so its solutions and slips always give the same results."""
    run = Trial.run

    def remembered(trial, function, case, seconds):
        if function is not trial.exercise.solution and not isinstance(function, Slip):
            return run(trial, function, case, seconds)
        key = function, pickle.dumps(case)
        if key not in _OUTCOMES:
            _OUTCOMES[key] = run(trial, function, case, seconds)
        return _OUTCOMES[key]

    monkeypatch.setattr(Trial, "run", remembered)
