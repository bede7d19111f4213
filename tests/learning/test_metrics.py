import pytest

from guardrail.learning.evaluation import Share, calibration_error, reliability, trade_off


def test_calibration_error_is_the_weighted_gap_in_each_bin():
    assert calibration_error(reliability([(0.75, True)] * 3 + [(0.75, False)])) == pytest.approx(0)
    assert calibration_error(reliability([(1.0, False), (0.0, True), (0.0, False), (1.0, True)])) == pytest.approx(0.5)


def test_an_interval_is_wilsons():
    assert Share(8, 10).interval == pytest.approx((0.490, 0.943), abs=0.001)
    assert Share(0, 10).interval == pytest.approx((0, 0.278), abs=0.001)


def test_no_threshold_separates_tied_cases():
    forecasts = [(0.9, True), (0.5, True), (0.5, False), (0.1, False)]
    assert trade_off(forecasts) == [(0, 0), (0, 0.5), (0.5, 1), (1, 1)]


def test_there_is_no_trade_off_without_both_sorts_of_case():
    assert trade_off([(0.9, True), (0.1, True)]) == []
