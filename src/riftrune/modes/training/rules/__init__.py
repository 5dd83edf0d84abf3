"""The rules and measuring instruments of the training lab."""
