"""Private: from a class to its context, to drafts, to a grounded suggestion."""
