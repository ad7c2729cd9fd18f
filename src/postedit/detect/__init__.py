"""Find errors: rules, the encoder, checks across a document, and an LLM judge."""
