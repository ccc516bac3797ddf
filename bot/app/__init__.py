"""The program around the features: command line, settings and the Discord client."""
