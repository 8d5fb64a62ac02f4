"""The named rules. Each says what it means in a few calls on a model."""
