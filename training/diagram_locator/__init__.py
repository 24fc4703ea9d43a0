"""What trains the shipped network that finds the pictures on a page."""
