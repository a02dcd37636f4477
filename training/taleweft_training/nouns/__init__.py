"""The scorer that tells whether a noun names an event."""
