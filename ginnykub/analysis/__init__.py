"""Reviews, practice, simulation and the league."""
