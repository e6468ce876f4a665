"""Training a pattern model. Only `descent` imports torch, and it is loaded late."""
