"""The script that runs resvg: its options as JSON on stdin, a PNG on stdout.

A few bytes of SVG can ask for any amount of time or memory, and Rust ends the whole process
when memory runs out. So each drawing has a process of its own.
"""

import json
import sys

MAX_MEMORY = 2 << 30

if __name__ == "__main__":
    import resvg_py

    if sys.platform == "linux":
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if inherited == resource.RLIM_INFINITY or inherited > MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        sys.stdout.buffer.write(resvg_py.svg_to_bytes(**json.load(sys.stdin)))
    except ValueError as error:
        sys.exit(str(error))
