"""What the trackers of mats, board, tiles and cards share: motion, and finding, losing and finding again."""
