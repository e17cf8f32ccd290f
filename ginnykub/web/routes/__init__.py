"""Pages, and under `/api` what their scripts ask for."""
