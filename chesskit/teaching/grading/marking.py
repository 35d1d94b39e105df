"""Marking one student, for `check` and `grade` alike. No student's code runs in this process.

A first child runs their files and says what each answer does, which the examiner judges. It then
writes the reports, which can't change those marks. A second child gets the hidden cases' arguments,
and we read only values from it.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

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
from chesskit.teaching.grading.portable import restored
from chesskit.teaching.grading.session import Session
from chesskit.teaching.isolation.child import CannotStart, Ended, Failed, Handlers
from chesskit.teaching.isolation.scratch import NoRoom
from chesskit.teaching.workspace.folder import BUILT_IN
from chesskit.teaching.workspace.versions import Standing, State
from chesskit.wording import InputError, listing

PROGRAM_PATIENCE = 30  # multiplies the time limit, as a whole program is started many times
FAILING = Status.WRONG, Status.ERROR, Status.STOPPED
REFUSALS = "refused", "permission_error"  # ids of the mistakes that our isolation causes
FAILS = Mark(Status.WRONG, "It does not pass every case.")


def mark(session: Session, job: Job) -> dict[str, Mark]:
    marking = _Marking(session, job)
    with marking.child, marking.lender:
        return marking.marks()


@dataclass
class _Evidence:
    """What we have learned so far about a student's answer to one exercise."""

    standing: Standing = field(default_factory=Standing)  # according to the student's process
    most_passed: int = 0  # according to the examiner
    unlendable: str = ""  # a solution that it asked for, and could not get
    not_counted: str = ""  # why some code for this exercise was ignored
    unjudged: str = ""  # the error that its check raised


class _Marking:
    def __init__(self, session: Session, job: Job) -> None:
        task = session.task
        self._session, self._task, self._job = session, task, job
        self._evidence = {name: _Evidence() for name in task.exercises}
        allowed = {name: [*task.allowed, *each.offered] for name, each in session.facts.items()}
        arguments = session.handout, job, session.own, allowed
        readable = [session.handout, BUILT_IN, job.folder]
        self.child = session.child("answers:Answers", arguments, readable, task.seconds)
        source = [task.course, BUILT_IN]
        self.lender = session.child("lending:Lender", [task.course], source, task.seconds)

    def marks(self) -> dict[str, Mark]:
        facts, by_lesson, marks = self._session.facts, defaultdict(list), dict[str, Mark]()
        for name in facts:
            by_lesson[self._lesson_number(name)].append(name)
        programs = [[name] for name in self._task.exercises if name not in facts]
        for names in [*by_lesson.values(), *programs]:
            marks |= self._first_marks(names)
        for name in facts:
            if marks[name] == FAILS:
                marks[name] = self._explained(name)
        # The next request starts a fresh process, so the one that wrote the reports never sees
        # a hidden case.
        self.child.close()
        for name in facts:
            if facts[name].hidden and marks[name].status == Status.PASSED:
                marks[name] = self._on_hidden_cases(name) or marks[name]
        return {
            name: self._flagged(name, marks[name])._replace(file=str(evidence.standing.file))
            for name, evidence in self._evidence.items()
        }

    def _lesson_number(self, name: str) -> str | None:
        lesson = None if name in self._task.own else self._session.course.lesson_of(name)
        return lesson.number if lesson else None

    def _first_marks(self, names: list[str]) -> dict[str, Mark]:
        """Mark a lesson's functions, or a program. If chesskit fails, flag them to mark by hand."""
        try:
            is_a_program = names[0] not in self._session.facts
            found = {names[0]: self._program(names[0])} if is_a_program else self._functions(names)
            self.child.require_room()
        except CannotStart:
            raise
        except Ended as ended:  # the child died, and there was no step to skip
            return dict.fromkeys(names, by_hand(f"its process {ended.what}"))
        except Exception as error:
            why = str(error) if isinstance(error, InputError | Failed) else repr(error)
            return dict.fromkeys(names, by_hand(why))
        return found

    def _functions(self, names: list[str]) -> dict[str, Mark]:
        def passes(name: str, observed: str) -> tuple[int, int]:
            if name not in names:  # the child must not learn about any other exercise
                raise ValueError(name)
            evidence = self._evidence[name]
            try:
                count = int(self._session.ask("passes", name, observed))
            except Failed as error:  # as when the author's judge= can't cope with this answer
                count, evidence.unjudged = 0, f"its check raised {error}"
            evidence.most_passed = max(evidence.most_passed, count)
            return count, self._session.facts[name].visible

        if not self._job.answers:
            return dict.fromkeys(names, NOT_FOUND)
        handlers = {"passes": passes, **self._loans(names)}
        found, places, not_counted = self.child.ask("standings", names, handlers=handlers)
        for name in names:
            self._evidence[name].not_counted = str(not_counted[name])
            self._evidence[name].standing = Standing(*found[name])
        return {
            name: borrowed(str(places[name])) if name in places else self._mark_of(name)
            for name in names
        }

    def _mark_of(self, name: str) -> Mark:
        evidence, facts = self._evidence[name], self._session.facts[name]
        standing = evidence.standing
        if standing.state == State.PASSES:
            if evidence.most_passed == facts.visible:
                return Mark(Status.PASSED, facts.praise or "It passes.")
            return Mark(Status.WRONG, "It does not pass.", flag="interferes with the check")
        if evidence.unjudged:
            return by_hand(evidence.unjudged)
        for ended in self.child.troubles.values():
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
        """Ask for the report on a failed answer. Nothing that the child sends can make it pass."""
        with suppress(Exception):
            arguments = name, self._evidence[name].standing, bool(self._task.reports)
            record, digest = self.child.ask("report", *arguments, handlers=self._loans([name]))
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

    def _on_hidden_cases(self, name: str) -> Mark | None:
        """Give the mark of an answer that fails a hidden case, or None if it passes them all.

        This child sees the hidden cases, so none of its words may reach a page, even in an error.
        """
        facts = self._session.facts[name]
        try:
            arguments = name, self._evidence[name].standing, facts.hidden_key
            observed = self.child.ask("on_hidden_cases", *arguments, handlers=self._loans([name]))
            passed, failure = self._session.ask("passes_hidden", name, observed)
            failed = facts.hidden - int(passed)
            self.child.require_room()
        except CannotStart:
            raise
        except Ended as ended:
            failed, failure = facts.hidden, f"On the hidden cases, the code {ended.what}."
        except Exception:
            return by_hand("the hidden cases could not be tried")
        if not failed:
            return None
        total, report = facts.visible + facts.hidden, Report(f"{name}: not right yet.")
        result = Result(name, Status.WRONG, failed, total, report, *HIDDEN_CASE[:2])
        return of_result(self._task, result)._replace(for_staff=str(failure))

    def _flagged(self, name: str, found: Mark) -> Mark:
        """Add a flag for anything that the instructor should know before trusting this mark."""
        evidence = self._evidence[name]
        if found.status == Status.PASSED and evidence.standing.is_outdated:
            return found._replace(flag="passes only with an earlier version of a helper")
        if found.status == Status.PASSED or (found.flag and found != NOT_FOUND):
            return found
        if helper := evidence.unlendable:
            return by_hand(f"it may need {helper} from an earlier lesson, and has no right one")
        cause, lacks_a_library = evidence.standing.setback
        if lacks_a_library:
            return by_hand(f"{cause} Install that library, or add the missing file")
        if evidence.standing.earlier_passes:
            return found._replace(flag="an earlier version passes, but the latest counts")
        if cause:
            return found._replace(flag=str(cause))
        job, is_a_function = self._job, name in self._session.facts
        why = evidence.not_counted or left_out(job.files, job.answers, job.folder, name)
        if found.report and not why and (data := changed_data(job.files, self._session.course)):
            return found._replace(flag=f"their {data} differs from the course's")
        if is_a_function and why and not job.main:
            sentence = found.sentence if found.report else f"{found.sentence} Not counted: {why}."
            return found._replace(sentence=sentence, flag=f"not counted: {why}")
        return found

    def _loans(self, names: list[str]) -> Handlers:
        """Make the handler by which answers call the hidden solutions of earlier lessons."""

        def call(name: str, given: str | None) -> object:
            theirs, ours = self._lesson_number(name), self._lesson_number(names[0])
            if theirs is None or (ours is not None and theirs >= ours):
                return None
            with suppress(Ended):
                if (answer := self.lender.ask("call", name, given)) is not None:
                    return answer
            for asker in names:
                self._evidence[asker].unlendable = name
            return None

        return {"call": call}

    def _program(self, name: str) -> Mark:
        def script() -> tuple[object, str]:
            try:
                return self.child.ask("program", name), ""
            except (CannotStart, NoRoom):
                raise
            except InputError as error:
                return None, str(error)

        job, task = self._job, self._task
        if not job.files and not job.command:
            return NOT_FOUND
        seconds = PROGRAM_PATIENCE * task.seconds
        with self._session.child("whole_programs:Checker", [task, name], None, seconds) as checker:
            try:
                found = checker.ask("check", job, Path.cwd(), handlers={"script": script})
            except Ended:  # each run has its own limits, so the student isn't to blame
                return by_hand("checking took too long")
        return borrowed(found) if isinstance(found, str) else of_program(task, restored(found))


def _ended(ended: Ended) -> Mark:
    status, what = Status.STOPPED if ended.was_stopped else Status.ERROR, ended.what
    return Mark(status, f"Your code {what}, so it gave no answer.", group=what, flag=what)
