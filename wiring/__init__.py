"""The sources of the wiring guide's drawings and tables. `python -m wiring` remakes them."""
