"""The buttons below ck.progress(), for those who have no terminal or no folder of their own."""

from pathlib import Path
from typing import Any

import traitlets
from IPython.display import display

from chesskit.html import asset
from chesskit.teaching.course.course import Course
from chesskit.teaching.workspace import copying, work_zip
from chesskit.teaching.workspace.folder import ON_A_SITE
from chesskit.widgets.scripted import Scripted, publish_stand_in
from chesskit.wording import InputError, shorten

MOST_LINES = 50
ONLY_HERE = (
    "Your work is kept only in this browser, on this device. Clearing the browser's data, or "
    "closing a private window, deletes it. Download it after every lesson."
)


class WorkBar(Scripted):
    lessons = traitlets.List(traitlets.Unicode()).tag(sync=True)
    is_outdated = traitlets.Bool().tag(sync=True)
    said = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the status text; survives a reload
    warning = traitlets.Unicode(ONLY_HERE if ON_A_SITE else "").tag(sync=True)
    zip_name = traitlets.Unicode(f"{work_zip.FOLDER}.zip").tag(sync=True)

    def __init__(self, course: Course, folder: Path, is_outdated: bool) -> None:
        script, lessons = asset(__package__, "work_bar.js"), [each.file for each in course.lessons]
        super().__init__(script, lessons=lessons, is_outdated=is_outdated)
        self._course, self._folder, self._upload = course, folder.absolute(), bytearray()
        self.on_msg(self._answer)

    def show(self) -> None:
        data, _ = self.face._repr_mimebundle_() or ({}, {})
        display(data | {"text/plain": "<buttons for your work>"}, raw=True)
        publish_stand_in("Run this cell again for the buttons that keep your work.")

    def _answer(self, _bar: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        self._upload += b"".join(buffers)
        if message["do"] == "receive":
            return
        self.send({"is_heard": True})
        try:
            said, files = self._do(message)
        except InputError as error:
            said, files = [str(error)], []
        except Exception as error:  # JupyterLab would show it nowhere
            said, files = [f"That failed ({type(error).__name__}: {shorten(str(error), 200)})."], []
        else:
            said += [] if files else ["Run this cell again to bring the table above up to date."]
        self._upload.clear()
        shortened = [*said[: MOST_LINES - 3], "...", *said[-2:]]
        self.said = said if len(said) <= MOST_LINES else shortened
        self.send({"is_done": True}, files)

    def _do(self, message: dict[str, Any]) -> tuple[list[str], list[bytes]]:
        course, folder, tabs_follow = self._course, self._folder, message["tabs_follow"]
        match message["do"]:
            case "download":
                return [f"Your saved work is in {self.zip_name}."], [work_zip.pack(course, folder)]
            case "bring back":
                said = work_zip.bring_back(course, folder, bytes(self._upload), tabs_follow)
                return list(said), []
            case "reset":
                lesson = course.find_lesson(message["lesson"])
                return [copying.reset(course, folder, Path(lesson.file), tabs_follow)], []
        news = copying.update(course, folder, solutions=False, tabs_follow=tabs_follow)
        return list(map(str, news)) or ["Your lessons are up to date."], []
