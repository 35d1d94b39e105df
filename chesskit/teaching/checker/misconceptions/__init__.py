"""Python's classic misconceptions. One is named only where a failing run shows it happening."""
