//! What the commands that judge have in common: their flags, and the report of verdicts.
