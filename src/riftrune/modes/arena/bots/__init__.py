"""What the Arena's bots do beyond fighting."""
