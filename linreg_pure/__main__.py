"""python -m linreg_pure FILE, or python linreg_pure FILE"""

import os
import sys

if __name__ == "__main__":
    if not __package__:  # the folder or this file was named, so Python does not know where the package is
        sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    from linreg_pure.running import collector_paused

    with collector_paused:  # loading the rest makes many objects, and no garbage
        from linreg_pure.cli.command import run

        run()
