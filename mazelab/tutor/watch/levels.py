"""Where entries are moved about, as a level at a time, find when each was first seen."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mazelab.tutor.watch.container_history import History, Stay
from mazelab.tutor.watch.follow_variables import Recorder
from mazelab.tutor.watch.notes import Tick
from mazelab.tutor.watch.read_values import atoms
from mazelab.tutor.watch.stories import Story, is_moved


def found_earlier(recorder: Recorder, story: Story, began: list[int]) -> dict[Stay, int | None]:
    """For entries that arrive a level at a time: when each was first seen, or None if never."""
    arrivals: dict[int, list[Stay]] = {}
    births = {history.born for history in story.histories}
    for stay in story.stays:
        arrivals.setdefault(stay.joined, []).append(stay)
    found = _handed_on(recorder, story, began)
    opened = min(arrivals, default=-1)
    labels = {held.label for held in recorder.made_by.values()}
    unborn = sorted((h for h in recorder.made_by if h.stays), key=lambda h: h.born)[::-1]
    filling: list[History] = []  # Those that were made by now, and have gained since `before`.
    for before, tick in pairwise(sorted(arrivals)):
        turns = bisect_right(began, tick) - bisect_right(began, before)
        is_level = story.way == "loop" and tick in births
        names = recorder.ticks[tick].line.loads
        # The line that brought the first entry either brings each level, or begins another search.
        is_again = opened >= 0 and recorder.ticks[tick].place == recorder.ticks[opened].place
        if is_again and names.isdisjoint(labels) and story.variable.name[-1] != "]":
            continue
        if turns < 2 - is_again or not (tick in births or _pours(recorder.ticks[tick])):
            continue
        level = arrivals[tick]
        while unborn and unborn[-1].born < tick:
            filling.append(unborn.pop())
        filling = [history for history in filling if history.stays[-1].joined > before]
        sources = [
            history.stays
            for history in filling
            if is_level or recorder.made_by[history].label in names
            # What was made all at once, as by a comprehension, does not show which turn found what.
            if not (is_level or is_again) or history.stays[-1].joined > history.born
        ]
        sources = [_between(stays, before, tick) for stays in sorted(sources, key=len)]
        for source in [*sources, _between(recorder.sightings, before, tick)]:
            if times := _times_seen(level, source, began):
                found |= times
                break
        else:
            found |= dict.fromkeys(level if is_level else ())
    for stay, tick in _by_identity(recorder, story, began).items():
        if bisect_right(began, tick) < bisect_right(began, found.get(stay) or stay.joined):
            found[stay] = tick
    return found


def _pours(tick: Tick) -> bool:
    """Whether this line may add the whole of one container to another."""
    return bool(tick.line.loads & {"extend", "update"} or tick.operations & {"+=", "|="})


def carried_over(story: Story, began: list[int]) -> Iterator[tuple[Stay, Stay]]:
    """Each stay that ended with no turn while the very same item still waited, and that other.

    So it goes when a queue is shuffled down, or copied without its front.
    """
    had_a_turn = {stay for _, stay in story.turns}
    copies: dict[int, list[Stay]] = {}
    for stay in sorted(story.stays, key=lambda stay: (stay.left is None, stay.left)):
        copies.setdefault(id(stay.original), []).append(stay)
    for gone, copy in (pair for stays in copies.values() for pair in pairwise(stays)):
        if gone.left is None or gone.original is None or gone in had_a_turn:
            continue
        if bisect_right(began, copy.joined) <= bisect_right(began, gone.left):
            yield gone, copy


def _handed_on(recorder: Recorder, story: Story, began: list[int]) -> dict[Stay, int | None]:
    """The same, where the next level is handed to the queue one by one, from another list."""
    others = recorder.besides(story.histories)
    fetched = {
        (tick, id(stay.original)): stay.joined
        for history in others
        for tick, stay in history.looped
        if stay.joined > history.born
        if 0 < bisect_right(began, history.stays[0].joined) < bisect_right(began, tick)
    }
    fetched |= {  # As by `outbox.append(inbox.pop())`.
        (tick - 1, id(stay.original)): stay.joined
        for history in others
        for tick, stay in history.popped
        if is_moved(recorder, recorder.made_by[history], tick)
    }
    keys = {stay: (stay.joined - 1, id(stay.original)) for stay in story.stays}
    return {stay: fetched[key] for stay, key in keys.items() if key in fetched}


def _by_identity(recorder: Recorder, story: Story, began: list[int]) -> dict[Stay, int]:
    """A tuple or a list is made in one turn, whatever containers it then passes through.

    The time is that at which it last joined one of them in that turn.
    """
    first = {id(stay.original): stay for stay in reversed(story.stays)}
    times: dict[int, list[int]] = {}
    for history in recorder.besides(story.histories):
        for stay in history.stays:
            if type(stay.original) in (tuple, list) and id(stay.original) in first:
                times.setdefault(id(stay.original), []).append(stay.joined)
    found = {}
    for key, ticks in times.items():
        step = bisect_right(began, min(ticks))
        if 0 < step < bisect_right(began, first[key].joined):
            found[first[key]] = max(tick for tick in ticks if tick < began[step])
    return found


def _times_seen(level: list[Stay], source: list[Stay], began: list[int]) -> dict[Stay, int]:
    """When each of the level was in the source, if all were. Copies come from different turns."""
    seen: dict[Any, dict[int, int]] = {}
    for stay in source:
        turns = seen.setdefault(_identity(stay), {})
        turns.setdefault(bisect_right(began, stay.joined), stay.joined)
    times = {}
    for stay in level:
        if not (turns := seen.get(_identity(stay), {})):
            return {}
        first = next(iter(turns))
        times[stay] = turns.pop(first) if len(turns) > 1 else turns[first]
    return times


def _identity(stay: Stay) -> Any:
    """A list is known by what it holds, since `deepcopy` makes a new one."""
    return atoms(stay.item) if type(stay.item) is list else id(stay.original)


def _between(stays: list[Stay], after: int, before: int) -> list[Stay]:
    first, last = (bisect_left(stays, t, key=lambda stay: stay.joined) for t in (after + 1, before))
    return stays[first:last]
