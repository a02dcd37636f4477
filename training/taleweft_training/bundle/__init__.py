"""A bundle: an encoder in one file with every model that is fitted to it."""
