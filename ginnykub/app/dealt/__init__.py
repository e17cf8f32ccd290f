"""Games that the program deals, and the bots that play in them."""
