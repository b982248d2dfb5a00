"""Front ends: each lowers one language to the IR and links its names."""
