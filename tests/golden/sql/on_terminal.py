"""Runs a command with its stderr on a terminal, and then prints what the terminal was sent."""

import contextlib
import os
import subprocess
import sys

terminal, child_side = os.openpty()
with subprocess.Popen(sys.argv[1:], stderr=child_side) as child:
    os.close(child_side)
    sent = b""
    # Linux ends a terminal's output with an error.
    with contextlib.suppress(OSError):
        while chunk := os.read(terminal, 4096):
            sent += chunk
# A progress line, which a slow run may show, ends where it is erased.
for line in sent.decode().split("\r\n")[:-1]:
    print(line.split("\x1b[K")[-1])
sys.exit(child.returncode)
