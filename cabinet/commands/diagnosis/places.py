"""The files by which the game, the failure's note and the watch hear of each other."""

# From the root. systemd empties the game's folder at each stop, and keeps the other for the boot.
NO_PICTURE = "run/cabinet/no-picture"
NOTES = "run/cabinet-diagnosis"
LAST_STOP = f"{NOTES}/last-stop.json"
STATE = "var/lib/cabinet"
KEPT_STOP = "last-stop.json"  # in the state folder, where it outlasts the power
