"""A cabinet in QEMU, with simulated pins: see docs/virtual-cabinet.md."""
