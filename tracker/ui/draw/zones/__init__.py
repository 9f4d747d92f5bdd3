"""The zone graph: links are routed on a lattice, boxes are filled, and both are set on a canvas."""
