"""What the service pages are built from."""
