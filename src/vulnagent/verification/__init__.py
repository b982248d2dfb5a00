"""Stage IV: confirms a finding by running it in a sandbox."""
