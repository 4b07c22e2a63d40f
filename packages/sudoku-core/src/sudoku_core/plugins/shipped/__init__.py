"""Built-in plugins that use the public names alone, as anyone's plugin would."""

__all__: list[str] = []
