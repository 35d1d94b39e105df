"""One student's marks, for `check` and `grade` alike. No student's code runs in this process.

The first child runs their files and says what each answer does, which the examiner judges. Then
it writes the reports, which can't change those marks. A second child gets the hidden cases'
arguments, and nothing is read from it but values.
"""

from collections import defaultdict
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from chesskit.teaching.checker.judge.judgement import HIDDEN_CASE, Status
from chesskit.teaching.checker.report.parts import Report
from chesskit.teaching.checker.report.result import Result
from chesskit.teaching.grading.course_files import changed_data, left_out
from chesskit.teaching.grading.marks import (
    NOT_FOUND,
    NOTHING,
    Job,
    Mark,
    borrowed,
    by_hand,
    of_program,
    of_result,
)
from chesskit.teaching.grading.portable import TUPLES, restored
from chesskit.teaching.grading.session import HOME, Session
from chesskit.teaching.isolation.child import CannotStart, Child, Ended, Failed, Handlers
from chesskit.teaching.isolation.scratch import NoRoom
from chesskit.teaching.workspace.folder import BUILT_IN
from chesskit.teaching.workspace.versions import Standing, State
from chesskit.wording import InputError, listing

PROGRAM_PATIENCE = 30  # a whole program is started many times over, and Java starts slowly
FAILING = Status.WRONG, Status.ERROR, Status.STOPPED
REFUSALS = "refused", "permission_error"  # the mistakes that the guard and confinement cause
FAILS = Mark(Status.WRONG, "It does not pass every case.")


def mark(session: Session, job: Job) -> None:
    """Fill in the job's marks."""
    with ExitStack() as exits:
        found = _Marking(session, job, exits).marks()
    job.marks = {name: found[name] for name in session.task.exercises}


class _Marking:
    def __init__(self, session: Session, job: Job, exits: ExitStack) -> None:
        self._session, self._task, self._job, self._exits = session, session.task, job, exits
        self._child = self._new_child()
        self._standings: dict[str, Standing] = {}
        self._most_passed: dict[str, int] = defaultdict(int)  # according to the examiner
        self._unlendable: dict[str, str] = {}  # for an exercise, a solution that it could not get
        self._not_counted: dict[str, str] = {}  # for an exercise, why some code for it is left out
        self._unjudged: dict[str, str] = {}  # for an exercise, the error that its check raised

    def _new_child(self) -> Child:
        session, job = self._session, self._job
        arguments = session.handout, session.own, job.folder, job.answers, job.others
        allowed = {n: [*self._task.allowed, *f.offered] for n, f in session.facts.items()}
        readable, tuples = [session.handout, BUILT_IN, job.folder], [*TUPLES, Standing]
        child = Child(
            session.starter,
            f"{HOME}.answers:Answers",
            [*arguments, allowed],
            readable,
            self._task.seconds,
            tuples,
        )
        return self._exits.enter_context(child)

    def marks(self) -> dict[str, Mark]:
        by_lesson, marks = defaultdict(list), dict[str, Mark]()
        for name in self._session.functions:
            by_lesson[self._lesson_number(name)].append(name)
        for names in by_lesson.values():
            marks |= self._or_by_hand(names, lambda names=names: self._functions(names))
        for name in (name for name in self._task.exercises if name not in marks):
            marks |= self._or_by_hand([name], lambda name=name: {name: self._program(name)})
        for name, found in marks.items():
            if found == FAILS:
                marks[name] = self._explained(name)
        self._check_hidden_cases(marks)
        return {
            name: self._placed(name, self._flagged(name, found)) for name, found in marks.items()
        }

    def _placed(self, name: str, found: Mark) -> Mark:
        return found._replace(file=str(self._standings.get(name, Standing()).file))

    def _lesson_number(self, name: str) -> str | None:
        lesson = None if name in self._task.own else self._session.course.lesson_of(name)
        return lesson.number if lesson else None

    def _or_by_hand(self, names: list[str], work: Any) -> dict[str, Mark]:
        """A failure of ours is never a student's 0."""
        try:
            found: dict[str, Mark] = work()
            self._child.require_room()
        except CannotStart:
            raise
        except Ended as ended:  # at no step of theirs that could be left out
            return dict.fromkeys(names, by_hand(f"its process {ended.what}"))
        except Exception as error:
            why = str(error) if isinstance(error, InputError | Failed) else repr(error)
            return dict.fromkeys(names, by_hand(why))
        return found

    def _functions(self, names: list[str]) -> dict[str, Mark]:
        def passes(name: str, observed: str) -> tuple[int, int]:
            try:
                count = self._session.passes(names[names.index(name)], observed)
            except Failed as error:  # as when the author's judge= can't cope with this answer
                count, self._unjudged[name] = 0, f"its check raised {error}"
            self._most_passed[name] = max(self._most_passed[name], count)
            return count, self._session.facts[name].visible

        if not self._job.answers:
            return dict.fromkeys(names, NOT_FOUND)
        handlers = {"passes": passes, **self._loans(names)}
        found, places, not_counted = self._child.ask("standings", names, handlers=handlers)
        self._not_counted |= {name: str(not_counted[name]) for name in names}
        self._standings |= {name: Standing(*found[name]) for name in names}
        return {
            name: borrowed(str(places[name])) if name in places else self._mark_of(name)
            for name in names
        }

    def _mark_of(self, name: str) -> Mark:
        standing, facts = self._standings[name], self._session.facts[name]
        if standing.state == State.PASSES:
            if self._most_passed[name] == facts.visible:
                return Mark(Status.PASSED, facts.praise or "It passes.")
            return Mark(Status.WRONG, "It does not pass.", flag="interferes with the check")
        if name in self._unjudged:
            return by_hand(self._unjudged[name])
        for ended in self._child.troubles.values():
            if ended.about == name:
                return _ended(ended)
        problem = str(standing.problem)
        if standing.state == State.FAILS:
            return FAILS
        if standing.state == State.BROKEN:
            return Mark(Status.ERROR, problem, "a_cell_does_not_run")
        if standing.state == State.UNREADABLE:
            return Mark(Status.ERROR, problem, flag=problem)
        return NOTHING if standing.state == State.BLANK else NOT_FOUND

    def _explained(self, name: str) -> Mark:
        """Whatever happens here, the answer has failed."""
        with suppress(Exception):
            arguments = name, self._standings[name], self._task.with_images
            record, digest = self._child.ask("report", *arguments, handlers=self._loans([name]))
            result = restored(record)
            if result.status is Status.NOT_ATTEMPTED:
                return NOTHING
            if result.status not in FAILING:
                return FAILS._replace(flag="passes one time, and fails another")
            explained = of_result(self._task, result, group=f"{name} {digest}")
            if result.mistake in REFUSALS:
                return explained._replace(flag="is refused a step that a notebook's cell may take")
            if result._through and set(result._through) <= set(self._task.exercises):
                helpers = listing(result._through)
                told = f"It passes every case with a right {helpers}, so fix yours first."
                return Mark(result.status, told, result=explained.result)
            return explained
        return FAILS

    def _check_hidden_cases(self, marks: dict[str, Mark]) -> None:
        self._child.close()
        troubles, self._child = self._child.troubles, self._new_child()
        self._child.troubles |= troubles
        for name, facts in self._session.facts.items():
            if facts.hidden and marks[name].status == Status.PASSED:
                marks[name] = self._on_hidden_cases(name) or marks[name]

    def _on_hidden_cases(self, name: str) -> Mark | None:
        """None if it passes. No words of this child's may reach a page, not even an error's."""
        facts = self._session.facts[name]
        try:
            arguments = name, self._standings[name], facts.hidden_key
            observed = self._child.ask("on_hidden_cases", *arguments, handlers=self._loans([name]))
            passed = self._session.passes(name, observed, on_hidden_cases=True)
            failure = "" if passed == facts.hidden else self._session.hidden_failure(name, observed)
            self._child.require_room()
        except CannotStart:
            raise
        except Ended as ended:
            passed, failure = 0, f"On the hidden cases, the code {ended.what}."
        except Exception:
            return by_hand("the hidden cases could not be tried")
        if passed == facts.hidden:
            return None
        counts = facts.hidden - passed, facts.visible + facts.hidden
        result = Result(
            name, Status.WRONG, *counts, Report(f"{name}: not right yet."), *HIDDEN_CASE[:2]
        )
        return of_result(self._task, result)._replace(for_staff=failure)

    def _flagged(self, name: str, found: Mark) -> Mark:
        if found.status == Status.PASSED and self._standings.get(name, Standing()).is_outdated:
            return found._replace(flag="passes only with an earlier version of a helper")
        if found.status == Status.PASSED or (found.flag and found != NOT_FOUND):
            return found
        if helper := self._unlendable.get(name):
            return by_hand(f"it may need {helper} from an earlier lesson, and has no right one")
        standing = self._standings.get(name, Standing())
        cause, lacks_a_library = standing.setback
        if lacks_a_library:
            return by_hand(f"{cause} Install that library, or add the missing file")
        if standing.earlier_passes:
            return found._replace(flag="an earlier version passes, but the latest counts")
        if cause:
            return found._replace(flag=str(cause))
        job, is_a_function = self._job, name in self._session.facts
        why = self._not_counted.get(name) or left_out(job.files, job.answers, job.folder, name)
        if found.report and not why and (data := changed_data(job.files, self._session.course)):
            return found._replace(flag=f"their {data} differs from the course's")
        if is_a_function and why and not job.main:
            sentence = found.sentence if found.report else f"{found.sentence} Not counted: {why}."
            return found._replace(sentence=sentence, flag=f"not counted: {why}")
        return found

    def _loans(self, names: list[str]) -> Handlers:
        """Answers may call the hidden solutions of lessons before their own."""

        def lends(name: str) -> bool:
            theirs, ours = self._lesson_number(name), self._lesson_number(names[0])
            if theirs is None or (ours is not None and theirs >= ours):
                return False
            return bool(served(name, self._lender.ask("is_a_function", name) or None))

        def call(name: str, given: str | None) -> object:
            if not (is_lent.get(name) or is_lent.setdefault(name, lends(name))):
                return None
            try:
                return served(name, given and self._lender.ask("call", name, given))
            except Ended:
                return served(name, None)

        def served(name: str, answer: object) -> object:
            if answer is None:
                self._unlendable |= dict.fromkeys(names, name)
            return answer

        is_lent: dict[str, bool] = {}
        return {"lends": lends, "call": call}

    @cached_property
    def _lender(self) -> Child:
        course, starter = self._task.course, self._session.starter
        lender = Child(
            starter, f"{HOME}.lending:Lender", [course], [course, BUILT_IN], self._task.seconds
        )
        return self._exits.enter_context(lender)

    def _program(self, name: str) -> Mark:
        job, task = self._job, self._task
        if not job.files and not job.command:
            return NOT_FOUND
        arguments = name, job.main or job.folder, task.settings, task.unconfined, task.with_images
        seconds = PROGRAM_PATIENCE * task.seconds
        with Child(
            self._session.starter,
            f"{HOME}.whole_programs:WholeProgram",
            arguments,
            None,
            seconds,
            TUPLES,
        ) as checker:
            try:
                if job.command:
                    found = checker.ask("run_command", job.command, Path.cwd())
                elif any(file.suffix == ".ipynb" for file in job.answers) and not checker.ask(
                    "has_a_script"
                ):
                    found = self._from_a_notebook(name, checker)
                else:
                    found = checker.ask("check", task.allowed)
            except Ended:  # each run has limits of its own, so the delay is ours
                return by_hand("checking took too long")
        return borrowed(found) if isinstance(found, str) else of_program(task, restored(found))

    def _from_a_notebook(self, name: str, checker: Child) -> Any:
        try:
            script = self._child.ask("program", name)
        except (CannotStart, NoRoom):
            raise
        except InputError as error:
            return checker.ask("cannot_run", str(error))
        return checker.ask("check", self._task.allowed, script)


def _ended(ended: Ended) -> Mark:
    status, what = Status.STOPPED if ended.was_stopped else Status.ERROR, ended.what
    return Mark(status, f"Your code {what}, so it gave no answer.", group=what, flag=what)
