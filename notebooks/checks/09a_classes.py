"""Lesson 9a: classes. Each check makes two objects, which must not affect each other."""

from typing import Any

import chesskit as ck

from shared.words import worked_out


def _new_player(player_class: Any, name: str) -> Any:
    player = player_class(name)
    player_class("Bo")
    return player.name, player.wins


class _StuckCounter:
    moves = 0

    def tick(self) -> None:
        pass


def _after_ticks(counter_class: Any, ticks: int) -> Any:
    counter = counter_class()
    for _ in range(ticks):
        counter.tick()
    counter_class().tick()
    return counter.moves


def _after_use(clock_class: Any, seconds: int, uses: list[int], asked: str) -> Any:
    clock = clock_class(seconds)
    clock_class(999)
    for spent in uses:
        clock.use(spent)
    return clock.seconds if asked == "seconds" else clock.is_out()


def _clock_call(seconds: int, uses: list[int], asked: str) -> str:
    steps = [f"clock = ChessClock({seconds})", *(f"clock.use({spent})" for spent in uses)]
    return f"After {' and '.join(steps)}, clock.{asked}"


def _clock_symptom(trial: Any) -> str:
    seconds, uses, asked = trial.arguments
    if asked != "seconds":
        return f"{max(0, seconds - sum(uses))} seconds are left, and is_out is True only for 0."
    if not uses:
        return "__init__ must store its argument in self.seconds."
    return "use must take its argument off self.seconds, and store 0 for anything below 0."


CLOCKS = [
    (60, []),
    (30, []),
    (10, []),
    (60, [25]),
    (60, [25, 10]),
    (30, [30]),
    (30, [29]),
    (30, [31]),
    (10, [8, 8]),
]

EXERCISES = [
    ck.exercise(
        "ClubPlayer",
        cases=["Ada", "Grace"],
        explain=worked_out(
            lambda name: (
                "__init__ must store the name that it is given as self.name, and 0 as self.wins."
            )
        ),
        hints=[
            "Look at Runner. Each attribute gets one line in __init__.",
            "Both lines start with self and a dot. One stores name, and the other 0.",
        ],
        call=_new_player,
        show_call=lambda name: f"After player = ClubPlayer({name!r}), (player.name, player.wins)",
    ),
    ck.exercise(
        "MoveCounter",
        cases=[1, 3, 0],
        explain=worked_out(
            lambda ticks: "Each call of tick must store in self.moves one more than it held."
        ),
        hints=[
            "The new number is stored in a local variable, which is gone when tick ends.",
            "Store it on self.",
        ],
        call=_after_ticks,
        show_call=lambda ticks: (
            f"After counter = MoveCounter(){', counter.tick()' * ticks}, counter.moves"
        ),
        mistakes={"self.moves never changes. A new value must be stored on self.": _StuckCounter},
    ),
    ck.exercise(
        "ChessClock",
        cases=[(*clock, asked) for asked in ("seconds", "is_out()") for clock in CLOCKS],
        hints=[
            "__init__ stores seconds on self. The other two methods work with self.seconds.",
            "In use, subtract first. If self.seconds is then below 0, set it to 0.",
            "is_out returns one comparison.",
        ],
        compare="value",
        call=_after_use,
        show_call=_clock_call,
        explain=_clock_symptom,
    ),
]
