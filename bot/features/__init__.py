"""The handlers of each feature's commands and buttons, and the results that they return."""
