"""The browser front end. Its routes and their JSON are private, and may change in any release."""
