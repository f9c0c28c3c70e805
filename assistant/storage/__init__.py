"""All that Umpire keeps on disk: the journal, history, exports, backups, boxes and photos."""
