import pickle

import pytest

from lecture_lib.exercises.trial import Trial

_OUTCOMES = {}


@pytest.fixture
def solutions_run_once(monkeypatch):
    """The bank's cases are seeded, and some of its solutions draw thousands of resamples."""
    run = Trial.run

    def remembered(trial, function, case, seconds):
        if function is not trial.exercise.solution:
            return run(trial, function, case, seconds)
        key = function, pickle.dumps(case)
        if key not in _OUTCOMES:
            _OUTCOMES[key] = run(trial, function, case, seconds)
        return _OUTCOMES[key]

    monkeypatch.setattr(Trial, "run", remembered)
