"""chesskit site: the course as static files, which run in the learner's browser."""

from argparse import ArgumentParser, Namespace

from chesskit.cli.lessons import add_handout
from chesskit.teaching.site import INSTALL_THE_EXTRA
from chesskit.teaching.workspace.copying import opened_handout
from chesskit.teaching.workspace.folder import BUILT_IN, typed_folder
from chesskit.wording import InputError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", type=typed_folder, help="a new folder, or an older site"
    )
    add_handout(parser)


def run(arguments: Namespace) -> int:
    try:
        from chesskit.teaching.site.build import build_site
    except ModuleNotFoundError as error:
        raise InputError(
            f"This needs {error.name}, which comes with the extra site. {INSTALL_THE_EXTRA}"
        ) from None
    with opened_handout(arguments.course or BUILT_IN) as course:
        build_site(course, arguments.out)
    print(f"Wrote the site to {arguments.out}. A web host with HTTPS can serve it. To try it, run")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {arguments.out}")
    print("and open http://localhost:8000")
    return 0
