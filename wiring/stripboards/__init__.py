"""The circuits, laid out on stripboard."""
