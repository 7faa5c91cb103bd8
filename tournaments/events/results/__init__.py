"""How a match gets its result. Every way ends in `deciding.decide`."""
