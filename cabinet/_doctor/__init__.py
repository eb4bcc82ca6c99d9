"""The checks behind `cabinet doctor`. They look, and change nothing."""
