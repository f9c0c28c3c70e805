"""Our own edition of ZOOB The Game, drawn as vectors: for the printer, and for the box's pictures."""
