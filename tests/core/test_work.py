import pytest

from clusterscape.core.work import Work, blocks, working


def test_parts_report_within_their_span():
    seen = []
    Work(progress=seen.append).part(0.5, 1).part(0, 0.5).map(abs, [(-1,), (-2,)], 2)
    assert seen == [0.625, 0.75]


def test_results_keep_their_order_on_threads():
    with working(None, None) as work:
        assert work.map(pow, ((n, 2) for n in range(500)), 500) == [n * n for n in range(500)]


def test_raising_in_the_callback_leaves_later_pieces_undone():
    done = []

    def cancel(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), working(cancel, None) as work:
        work.map(done.append, ((n,) for n in range(10_000)), 10_000)
    assert len(done) < 100


def test_blocks():
    assert blocks(5, 2) == [slice(0, 2), slice(2, 4), slice(4, 5)]
    assert blocks(0, 2) == [slice(0, 0)]
