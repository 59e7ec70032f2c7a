"""Scores for a system's output. The truth always comes first."""

from lecture_lib.metrics.classification import (
    accuracy,
    class_report,
    confusion_matrix,
    f1,
    precision,
    recall,
)
from lecture_lib.metrics.curves import (
    PRCurve,
    ROCCurve,
    average_precision,
    best_threshold,
    pr_curve,
    roc_auc,
    roc_curve,
    threshold_table,
)
from lecture_lib.metrics.likelihood import log_loss

__all__ = [
    "PRCurve",
    "ROCCurve",
    "accuracy",
    "average_precision",
    "best_threshold",
    "class_report",
    "confusion_matrix",
    "f1",
    "log_loss",
    "pr_curve",
    "precision",
    "recall",
    "roc_auc",
    "roc_curve",
    "threshold_table",
]
