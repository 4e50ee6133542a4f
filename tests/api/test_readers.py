"""The limit on sign-ups. tests/publish/ goes through the readers' pages themselves."""

from crewroom.api.readers import RateLimit


def test_each_visitor_has_so_many_tries_in_a_period_and_a_refusal_costs_none():
    tries = [(0, "ann"), (10, "ann"), (20, "ann"), (20, "bob"), (60, "ann"), (69, "ann"), (70, "ann")]
    times = iter(time for time, _ in tries)
    limit = RateLimit(tries=2, seconds=60, clock=lambda: next(times))

    assert [limit.allows(visitor) for _, visitor in tries] == [True, True, False, True, True, False, True]
