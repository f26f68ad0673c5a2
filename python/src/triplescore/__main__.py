"""`python -m triplescore` runs any command of the program."""

import subprocess
import sys

from ._program import PROGRAM

try:
    sys.exit(subprocess.call([PROGRAM, *sys.argv[1:]]))
except KeyboardInterrupt:
    sys.exit(130)
