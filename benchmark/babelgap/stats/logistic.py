"""Logistic regression."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from babelgap.arrays import Floats


def fit_logistic(features: Floats, truth: Floats, penalty: float) -> list[float]:
    """The base, then a weight for each column. No evidence can count against its finding, so no weight is negative."""
    table = np.column_stack([np.ones(len(features)), features])

    def loss(weights: Floats) -> tuple[float, Floats]:
        totals, shrunk = table @ weights, np.r_[0, weights[1:]]
        value = np.sum(np.logaddexp(0, totals) - truth * totals) + penalty * shrunk @ shrunk / 2
        return float(value), table.T @ (expit(totals) - truth) + penalty * shrunk

    bounds = [(None, None), *[(0, None)] * features.shape[1]]
    return [round(float(each), 2) for each in minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x]
