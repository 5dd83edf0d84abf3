"""The many enemies. These modules prepare and call the kernels that loop over them."""
