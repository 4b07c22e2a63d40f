"""Small windows that ask or tell one thing. None of them blocks the event loop."""
