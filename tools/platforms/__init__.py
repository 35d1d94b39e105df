"""Run the tests on what students own: other Pythons, Windows and Firefox."""
