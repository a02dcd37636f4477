"""The scorers that choose mentions' entities and turns' speakers, and say how sure they are."""
