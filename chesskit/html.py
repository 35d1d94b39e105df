"""Making HTML in which a user's text stays text."""

import re
from functools import cache
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING

from chesskit.wording import plural

if TYPE_CHECKING:
    from jinja2 import Environment


def as_html(text: str) -> str:
    """Escape tags, and fence off the signs that JupyterLab would take for the start of math."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text))


def asset(package: str, *names: str) -> str:
    """The text of a package's scripts or style sheets, one after another."""
    return "\n".join(files(package).joinpath(name).read_text(encoding="utf-8") for name in names)


@cache
def templates(package: str) -> "Environment":
    """Those in the package's templates/ folder."""
    import jinja2  # slow to load, and a board needs none
    from markupsafe import Markup

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters["text"] = lambda text: Markup(as_html(text))
    environment.globals["plural"] = plural
    return environment


def render(package: str, template: str, **values: object) -> str:
    return templates(package).get_template(template).render(**values)
