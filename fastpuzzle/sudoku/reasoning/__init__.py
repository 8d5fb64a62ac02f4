"""The strategies that players use: to deduce, explain and rate, and to compare them."""
