"""Run the tests on what students own: other Pythons, Windows, Firefox and Pyodide."""
