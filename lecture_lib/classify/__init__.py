"""Classifiers: ``fit`` on feature vectors and labels, then ``predict`` or ``predict_proba``."""

from lecture_lib.classify.logistic import LogisticRegression
from lecture_lib.classify.naive_bayes import NaiveBayes

__all__ = ["LogisticRegression", "NaiveBayes"]
