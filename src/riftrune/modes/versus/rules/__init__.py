"""The setup, the state and the start of a round of a fight between players."""
