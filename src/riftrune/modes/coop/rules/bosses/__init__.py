"""Bosses at work: their turns, traits, travels and volleys."""
