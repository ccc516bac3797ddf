"""Runs a property on a few examples in every test run, and on many among the slow tests."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def sampled(*strategies, quick=30, long=300):
    def decorate(check):
        @pytest.mark.parametrize("examples", [quick, pytest.param(long, marks=pytest.mark.slow)])
        def test(examples):
            @settings(derandomize=True, database=None, deadline=None, max_examples=examples)
            @given(st.tuples(*strategies))
            def run(drawn):
                check(*drawn)

            run()

        return test

    return decorate
