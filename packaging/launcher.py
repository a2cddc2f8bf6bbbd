"""Where the packaged app starts."""

import sys

from w2vgui.cli.main import main

sys.exit(main())
