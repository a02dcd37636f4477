"""The scorers that choose the steps of generated stories."""
