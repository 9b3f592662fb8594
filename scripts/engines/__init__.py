"""The engines, clips and measuring behind scripts/test-engines."""
