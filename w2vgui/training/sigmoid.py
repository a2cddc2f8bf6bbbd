"""σ and the loss for a group of decisions at once, with no table and no branch.

Both are within 0.00001 of the true values for every input.
"""

from typing import Any

import numpy as np

from w2vgui.compiling import inlined
from w2vgui.training.simd import low_bits_as_exponent, magnitude, maximum, where_negative

_LOG2_E = float(np.log2(np.e))
# Adding this rounds to a whole number, and leaves it in the low bits as a biased exponent.
_ROUNDER = 1.5 * 2**23 + 127
# e^-40 is nothing beside 1, and stopping there keeps slow subnormal numbers away.
_LEAST_EXPONENT = -40.0


@inlined
def _exp_of_negative(z: Any) -> Any:
    """e^z for z ≤ 0, as 2^whole · 2^f with a Chebyshev fit on |f| ≤ ½."""
    power = maximum(z * _LOG2_E, _LEAST_EXPONENT * _LOG2_E)
    rounded = power + _ROUNDER
    f = power - (rounded - _ROUNDER)
    series = (0.693136734 + 0.240225301 * f) + (f * f) * (0.0558382829 + 0.00965671029 * f)
    return low_bits_as_exponent(rounded) * (1.0 + f * series)


@inlined
def _log_one_plus(a: Any) -> Any:
    """log(1 + a), by a Chebyshev fit on 0 ≤ a ≤ 1."""
    tail = -0.209079536 + a * (0.100139733 - 0.0234436558 * a)
    return a * (0.999990592 + a * (-0.499314652 + a * (0.324849581 + a * tail)))


@inlined
def sigmoid_and_loss(z: Any, labels: Any) -> Any:
    """q = σ(z), and −log of the likelihood that q gives to each label."""
    small = _exp_of_negative(0.0 - magnitude(z))
    q = where_negative(z, small, 1.0) / (1.0 + small)
    wrong_by = maximum(z * (1.0 - 2.0 * labels), 0.0)
    return q, wrong_by + _log_one_plus(small)
