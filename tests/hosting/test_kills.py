"""A short run of `python -m benchmarks.kills`, whose ledgers raise at the first difference."""

from benchmarks.kills import never_cut, play_through_kills


async def test_kills_in_every_kind_of_play_lose_and_double_nothing(process):
    tallies, _ = await play_through_kills(process, kills=8, seed=1)
    assert never_cut(tallies) == []
