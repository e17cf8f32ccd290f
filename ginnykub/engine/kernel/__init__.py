"""The compiled search kernel, which must agree with the referee. See docs/search.md."""
