from .logistic import LogisticRegression as LogisticRegression
from .naive_bayes import NaiveBayes as NaiveBayes
