"""All that is drawn in the world of Survival, above its ground. No Python loops over a crowd."""
