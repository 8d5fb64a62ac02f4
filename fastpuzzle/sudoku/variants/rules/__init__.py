"""The named rules. Each class has its names in the formats, its sentence and its constraints."""
