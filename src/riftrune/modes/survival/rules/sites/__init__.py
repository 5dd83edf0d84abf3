"""Sites: the chests, shrines, anvils and trials of the field, and a maze's treasure and seals."""
