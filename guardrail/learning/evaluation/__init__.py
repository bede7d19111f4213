"""Compare a guard's decisions with labels."""
