"""What every feature answers with: cards, buttons, options and refusals."""
