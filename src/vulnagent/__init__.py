"""VulnAgent-X finds vulnerabilities, and shows the evidence for and against each."""
