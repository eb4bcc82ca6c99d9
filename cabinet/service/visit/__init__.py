"""The weekly visit, as one job."""
