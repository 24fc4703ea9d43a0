"""One module for each command or family of commands.

All are imported at start-up, so each imports the API inside its functions.
"""
