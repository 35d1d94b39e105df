import sys

from chesskit.cli.main import main

sys.exit(main())
