"""The result of a check, as a record, as text and as HTML."""
