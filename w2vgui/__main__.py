import sys

from w2vgui.cli.main import main

sys.exit(main())
