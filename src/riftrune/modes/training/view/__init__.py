"""What the training lab draws in the field."""
