"""Every kind, over many seeds, against the library and against slips made by other means."""

import dataclasses
import doctest
import functools
import hashlib
import itertools
import math
import re
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import sacrebleu
from scipy.special import expit
from sklearn import metrics as sk

from lecture_lib import classify, lm, metrics, practice, probability, structure
from lecture_lib.practice.writing import fixed


@functools.cache
def problems(kind):
    return [practice.problem(kind, seed) for seed in range(150)]


@pytest.fixture(params=practice.kinds())
def kind(request):
    return request.param


def slope(loss, at):
    return (loss(at + 1e-6) - loss(at - 1e-6)) / 2e-6


def items(counts):
    cells = [(i, j) for i, row in enumerate(counts) for j, n in enumerate(row) for _ in range(n)]
    return np.transpose(cells)


# Each gives the answer, and the slips for which there is another way to the number.


def softmax(scores, k):
    z = np.array(scores)
    return probability.softmax(z)[k], {
        "sigmoid": expit(z[k]),
        "minus sign": probability.softmax(-z)[k],
        "base 2": probability.softmax(z * np.log(2))[k],
    }


def gradient_step(w, x, b, y, eta, j):
    def gradient(bias):
        def loss(weight):
            p = expit(np.dot([*w[:j], weight, *w[j + 1 :]], x) + bias)
            return -np.log(p if y else 1 - p)

        return slope(loss, w[j])

    return w[j] - eta * gradient(b), {
        "uphill": w[j] + eta * gradient(b),
        "no bias": w[j] - eta * gradient(0),
        "no count": w[j] - eta * gradient(b) / x[j],
        "only the gradient": gradient(b),
    }


def multiclass_update(weights, x, gold, eta, k, j):
    def loss(weight):
        table = np.array(weights)
        table[k, j] = weight
        return -np.log(probability.softmax(table @ x)[gold])

    old = weights[k][j]
    gradient = slope(loss, old)
    return old - eta * gradient, {
        "uphill": old + eta * gradient,
        "no learning rate": old - gradient,
    }


def precision_recall_f1(tp, fp, fn, tn, asked):
    truth, guess = items([[tn, fp], [fn, tp]])
    score = getattr(metrics, asked.lower())
    slips = {
        "accuracy": metrics.accuracy(truth, guess),
        "other class": score(truth, guess, positive=0),
    }
    return score(truth, guess), slips | ({} if asked == "F1" else {"swapped": score(guess, truth)})


def macro_f1(counts):
    truth, guess = items(counts)
    p, r, f, sizes = sk.precision_recall_fscore_support(truth, guess)
    return metrics.f1(truth, guess, average="macro"), {
        "micro": metrics.accuracy(truth, guess),
        "weighted": np.average(f, weights=sizes),
        "precision": p.mean(),
        "recall": r.mean(),
    }


def auc(scores, labels):
    nudge = 0.01 * np.array(labels)
    return metrics.roc_auc(labels, scores), {
        "tie as a win": metrics.roc_auc(labels, scores + nudge),
        "tie as a loss": metrics.roc_auc(labels, scores - nudge),
        "upside down": metrics.roc_auc(labels, -np.array(scores)),
    }


def average_precision(relevance, relevant):
    of_found = metrics.average_precision(relevance, -np.arange(len(relevance)))
    slips = {"over those found": of_found} if relevant > sum(relevance) else {}
    return of_found * sum(relevance) / relevant, slips


def ndcg(grades, k):
    return metrics.ndcg(grades, k=k), {
        "only DCG": metrics.dcg(grades, k=k),
        "no cut": metrics.ndcg(grades),
        "ideal not cut": metrics.dcg(grades, k=k) / metrics.dcg(sorted(grades, reverse=True)),
        "ideal of the top": metrics.ndcg(grades[:k]),
        "exponential gain": metrics.ndcg(2 ** np.array(grades) - 1, k=k),
    }


def naive_bayes(reviews, counts, text):
    def posterior(sizes, words):
        rows = [row for y in range(2) for row in [counts[y]] + [[0] * 4] * (sizes[y] - 1)]
        model = classify.NaiveBayes(alpha=1).fit(np.array(rows), np.repeat([0, 1], sizes))
        return model.predict_proba([np.bincount(words, minlength=4)])[0, 0]

    return posterior(reviews, text), {
        "no prior": posterior([1, 1], text),
        "repeat dropped": posterior(reviews, list(set(text))),
    }


def bigram_probability(corpus, sentence):
    model = lm.NGramModel(2).fit(corpus)
    answer = lm.perplexity(model, [sentence]) ** -4
    return answer, {"no end": answer / model.prob("</s>", sentence)}


def perplexity(tokens, probabilities):
    inverse, n = 1 / np.prod(probabilities), len(tokens)
    return inverse ** (1 / n), {
        "end not counted": inverse ** (1 / (n - 1)),
        "start counted": inverse ** (1 / (n + 1)),
        "only H": -np.log2(probabilities).mean(),
    }


def bleu(candidate, reference):
    found = sacrebleu.corpus_bleu([candidate], [[reference]], smooth_method="none")
    return found.score / 100, {
        "no penalty": found.score / 100 / found.bp,
        "arithmetic mean": found.bp * np.mean(found.precisions) / 100,
    }


def viterbi(emissions, transitions):
    return structure.viterbi(emissions, transitions)[1], {
        "transposed": structure.viterbi(emissions, np.transpose(transitions))[1],
        "no transitions": structure.viterbi(emissions, np.zeros((2, 2)))[1],
    }


def test_the_answer_and_the_slips_agree_with_an_oracle(kind):
    for problem in problems(kind)[:60]:
        answer, slips = globals()[kind](**problem.given)
        assert problem.answer == pytest.approx(answer, abs=1e-7)
        assert problem.check(f"{answer:.{problem.places}f}")
        for name, number in slips.items():
            assert problem.check(f"{number:.{problem.places}f}").slip == name


def test_each_number_gets_its_own_verdict_whether_rounded_or_cut_off(kind):
    for problem in problems(kind):
        scale = 10**problem.places
        for name, (number, _) in {"": (problem.answer, ""), **problem.slips}.items():
            cut = math.trunc(round(number * scale, 2)) / scale
            for typed in (number, fixed(number, problem.places), cut):
                verdict = problem.check(typed)
                assert (verdict.slip, verdict.correct) == (name, not name)


def test_a_shorter_rounding_is_never_taken_for_another_number(kind):
    for problem in (one for one in problems(kind) if not one.exact):
        short = problem.places - 1
        if abs(problem.answer) >= 10 ** (1 - short):
            assert problem.check(fixed(problem.answer, short))
        cut = math.trunc(problem.answer * 10**short) / 10**short
        for typed in (cut, *(fixed(problem.answer, n) for n in range(1, problem.places))):
            verdict = problem.check(typed)
            assert not verdict.slip
            assert "Did you round" not in verdict.message
        for name, (number, advice) in problem.slips.items():
            verdict = problem.check(fixed(number, short))
            assert not verdict
            assert verdict.slip in (name, "")
            assert "Did you round" not in verdict.message or advice in verdict.message


def test_a_sum_that_is_out_by_a_digit_or_a_carry_is_not_taken_for_a_slip():
    for problem in problems("viterbi"):
        for by in (-1, -0.2, -0.1, 0.1, 0.2, 1):
            verdict = problem.check(round(problem.answer + by, 1))
            assert (verdict.correct, verdict.slip) == (False, "")


def test_a_near_miss_and_a_wild_guess_are_wrong_and_get_no_diagnosis(kind):
    for problem in problems(kind):
        off = [] if problem.exact else [by * 10**-problem.places for by in (2.01234, -2.01234)]
        for typed in (-77.7, *(problem.answer + by for by in off)):
            verdict = problem.check(typed)
            assert (verdict.correct, verdict.slip) == (False, "")
            assert ("Close" in verdict.message) == (typed != -77.7)


def test_the_numbers_are_fresh_and_the_answer_is_never_0(kind):
    assert len({repr(problem) for problem in problems(kind)}) > 120
    assert len({round(problem.answer, 4) for problem in problems(kind)}) > 12
    assert not any(problem.check(0) for problem in problems(kind))


def value(side):
    """One side of an equation as a number, or None if it has symbols."""
    code = side.translate(str.maketrans({"−": "-", "×": "*", "^": "**", "{": "(", "}": ")"}))
    if re.fullmatch(r"(?:[-+*/()\d., e]|max)+", code):
        return eval(code, {"e": math.e})
    return None


def test_the_worked_arithmetic_holds_and_ends_at_the_answer(kind):
    for problem in problems(kind)[:40]:
        lines = [line for line in problem.working if isinstance(line, str)]
        sums = 0
        for equation in (part for line in lines for part in line.split(",\N{EM SPACE}")):
            sides = [v for v in map(value, equation.split(" = ")) if v is not None]
            for one, other in itertools.pairwise(sides):
                assert one == pytest.approx(other, abs=3e-4), equation
                sums += 1
        assert sums
        assert problem.check(repr(problem.solution).rpartition("Answer:")[2])


def test_a_seed_gives_the_same_numbers_in_every_release():
    """A printed key names its problems by their seeds."""
    given = repr([problem.given for kind in practice.kinds() for problem in problems(kind)])
    assert hashlib.sha256(given.encode()).hexdigest()[:12] == "6a08a4645402"


QUARTER = practice.Problem(
    given={}, setting=[], asks="?", working=[], answer=0.25, slips={"sign": (-3, "The sign.")}
)


@pytest.mark.parametrize(
    "typed",
    [
        *(0.25, np.float32(0.25), Fraction(1, 4), ".25", "0,25", " 1 / 4 ", "25%", "25,0 %"),
        *("= 2.5e-1", "P = 1/4 ≈ 0.25", "~0.25", "0.25.", "0.250...", "０．２５", "1÷4", "1/4\xa0"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed):
    assert QUARTER.check(typed)


@pytest.mark.parametrize("typed", [-3, "−3", "– 3", "-3.", "6/−2"])
def test_any_minus_sign_is_read(typed):
    assert QUARTER.check(typed).slip == "sign"


@pytest.mark.parametrize(
    "typed", ["a quarter", "0.2.5", "1/", "-", "1 1/4", "1/0", "1e999", math.nan, True, "9" * 999]
)
def test_nonsense_is_not_marked_wrong_but_said_to_be_unreadable(typed):
    verdict = QUARTER.check(typed)
    assert not verdict.attempted
    assert re.search("not one number|by zero|too large", verdict.message)


def test_other_forms_of_the_right_number_get_advice():
    assert "% sign" in QUARTER.check(25).message
    assert "three decimals" in QUARTER.check(0.3).message
    assert not QUARTER.check(1e308)
    assert not QUARTER.check(...).attempted
    assert "<img" not in QUARTER.check("<img src=x>")._repr_html_()
    with pytest.raises(TypeError, match="one number"):
        QUARTER.check([0.25])


def test_one_decimal_fewer_is_right_and_a_slip_that_short_is_only_asked_about():
    slips = {"a": (3 / 7, "Sevenths."), "b": (0.502, "Halves.")}
    thirds = dataclasses.replace(QUARTER, answer=2 / 3, slips=slips)
    assert all(map(thirds.check, ["0.667", "0.666", "0,67", "67%", "66.7%", "2/3"]))
    assert not any(map(thirds.check, ["0.7", "0.66", "0.668", "67"]))
    assert thirds.check("0.43").message == "✗ Not that. Did you round 0.429? Sevenths."
    assert "Halves" not in thirds.check("0.5").message


def test_kinds_are_found_in_any_spelling_and_others_are_refused():
    assert repr(practice.problem("Macro-F1", 2)) == repr(practice.problem("macro_f1", 2))
    assert repr(practice.problem("P/R/F1")) == repr(practice.problem("precision_recall_f1"))
    with pytest.raises(ValueError, match="softmax"):
        practice.problem("sofmax")
    with pytest.raises(ValueError, match="seed"):
        practice.problem("softmax", -1)


def test_the_manual_shows_what_happens():
    manual = (Path(__file__).parents[2] / "docs" / "practice.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL)
    example = doctest.DocTestParser().get_doctest(code, {}, "practice.md", None, 0)
    assert doctest.DocTestRunner(verbose=False).run(example) == (0, 4)
    thirds = dataclasses.replace(QUARTER, answer=2 / 3)
    rows = re.findall(r"^\| (`.*) \| (Right|Close|100 times|Not one)", manual, re.MULTILINE)
    assert len(rows) == 5
    for typed, verdict in rows:
        for one in re.findall("`(.*?)`", typed):
            assert verdict.lower() in thirds.check(one).message.lower()
