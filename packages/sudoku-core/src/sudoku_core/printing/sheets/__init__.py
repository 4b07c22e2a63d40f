"""The pages of a PDF: what they hold, where it stands, and how it is drawn."""
