"""The search of a large board, which packs its positions into arrays for the compiled kernel."""
