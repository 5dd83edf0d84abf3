"""The tutorial: nine short lessons in an Arena that forgives everything."""
