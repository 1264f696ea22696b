"""The AI's five levels as a ladder of opponents, and the stars that a visitor earns by beating them."""
