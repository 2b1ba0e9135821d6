"""Faults in a class's definition, label and place."""
