"""Filling the templates. Whatever a student wrote or is called stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from chesskit.rules.errors import plural

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> bytes:
    page = _TEMPLATES.get_template(template).render(plural=plural, **values)
    return page.encode(errors="replace")
