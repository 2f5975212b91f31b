"""Slips that put a queue out of step with the lists that hold the rest of its entries."""

import pytest

from tests.tutor.test_marked_lines import assert_marks
from tests.tutor.test_slips import check_edit, check_source, source_of


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "sentence"),
    [
        ("colQueue.popleft()", "colQueue.pop()", "take", "pop()", "`colQueue` gives up its newest"),
        (
            "append(adjRow)",
            "appendleft(adjRow)",
            "take",
            "appendleft",
            "`rowQueue` gives up its ne",
        ),
        ("rowQueue.popleft()", "rowQueue[0]", "take", "[0]", "nothing ever leaves `rowQueue`"),
        ("distQueue.append(dist + 1)", "pass", "number", "append", "but none to `distQueue`"),
        ("colQueue.append(adjCol)", "pass", "join", "append", "but none to `colQueue`"),
    ],
)
def test_three_queues(old, new, rule, line, sentence):
    assert_marks(check_edit("three-queues", old, new), rule, line, sentence)


def test_a_number_is_added_for_a_cell_that_did_not_join():
    report = check_edit("two-lists", "    stepsList.append(steps", "stepsList.append(steps")
    assert_marks(report, "number", "steps + 1", "added 1 item to `toCheck`, but 2 to `stepsList`")


def test_a_list_that_loses_its_front_by_value_is_in_step():
    both = source_of("two-lists").replace("toCheck.pop(0)", "toCheck[0]; toCheck.remove(square)")
    assert check_source(both)
    assert check_source(both, "steps + 1", "steps + 2").rule == "number"
