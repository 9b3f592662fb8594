"""The cases, inputs and measuring behind scripts/bench."""
