"""The program that plays Simple Chess."""
