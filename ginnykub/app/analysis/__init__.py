"""Reviews, simulation, reconstruction, and the reports that show them."""
