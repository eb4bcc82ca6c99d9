"""Whether a folder will still be there after a reboot."""

import re
from pathlib import Path

NOT_MOUNTED = "the books' partition on the card cannot be mounted"
_IN_MEMORY = ("overlay", "tmpfs", "ramfs")


def volatile_file_system(folder: Path, mounts: Path = Path("/proc/self/mountinfo")) -> str | None:
    """Returns the kind of file system that the folder is on, if it is one that forgets."""
    try:
        lines = mounts.read_text(errors="replace").splitlines()
    except OSError:
        return None
    folder, kind, depth = folder.resolve(), None, 0
    for line in lines:
        escaped = line.split()[4]
        point = Path(re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), escaped))
        if folder.is_relative_to(point) and len(point.parts) >= depth:
            kind, depth = line.partition(" - ")[2].split()[0], len(point.parts)
    return kind if kind in _IN_MEMORY else None
