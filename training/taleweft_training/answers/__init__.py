"""The model that ranks passages for a question and marks the answer."""
