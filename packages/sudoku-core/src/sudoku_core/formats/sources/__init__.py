"""From a path or a stream to lines of text, through folders, archives and encodings."""
