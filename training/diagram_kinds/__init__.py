"""What trains the shipped classifier of diagram kinds."""
