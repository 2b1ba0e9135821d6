"""Where a class belongs: a ranking of its likely parents."""
