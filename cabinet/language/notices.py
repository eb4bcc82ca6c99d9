"""What a fault means for players. They read one of these where its own English would not do."""

from cabinet.language.phrase import Phrase

# Translators: FAULTS is a page of the service menu, which stays in English.
ANY_FAULT = Phrase("There is a fault. Staff: see FAULTS in the service menu")
# Translators: FAULTS is a page of the service menu, which stays in English.
BAD_SETTINGS = Phrase("The settings need attention. Staff: see FAULTS in the service menu")
NO_COINS = Phrase("No coins, please: the machine cannot take money just now")
BAD_ACCEPTOR = Phrase("The coin acceptor has a fault")
JAM = Phrase("Money has jammed. Please tell the staff")
UNCOUNTED = Phrase("A coin may not have been counted. Please tell the staff")
# Translators: the switch has its name from the settings, such as p1.fire.
BAD_SWITCH = Phrase("The {switch} switch is stuck or faulty")
LONE_SWITCH = Phrase("The {switch} switch may be faulty. Move any other control to go on")
BAD_CONTROLLER = Phrase("A controller is unplugged or not working")
NO_SOUND = Phrase("There is no sound")
REPAIRED = Phrase("Saved data was damaged. Please tell the staff")
