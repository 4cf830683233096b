"""Logistic regression."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from babelgap.arrays import Floats


def fit_logistic(features: Floats, truth: Floats, penalty: float) -> list[float]:
    """Fit a logistic regression with an L2 penalty. Give the intercept, then each column's weight, to two decimals.

    No evidence can count against its finding, so no column's weight is negative.
    """
    design = np.column_stack([np.ones(len(features)), features])

    def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
        """Give the penalised log loss at these weights, and its gradient."""
        logits = design @ weights
        penalised_weights = np.r_[0, weights[1:]]  # the intercept is free
        log_loss = np.sum(np.logaddexp(0, logits) - truth * logits)
        loss = log_loss + penalty * penalised_weights @ penalised_weights / 2
        gradient = design.T @ (expit(logits) - truth) + penalty * penalised_weights
        return float(loss), gradient

    unbounded = (None, None)
    not_negative = (0, None)
    bounds = [unbounded, *[not_negative] * features.shape[1]]
    fit = minimize(loss_and_gradient, np.zeros(len(bounds)), jac=True, bounds=bounds)
    return [round(float(weight), 2) for weight in fit.x]
