"""The crowd: up to thousands of enemies. These modules call the kernels that loop over them."""
