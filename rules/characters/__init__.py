"""Characters: their sheets, figures and effects."""
