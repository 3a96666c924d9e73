"""Small sites in the shapes that real ones have. Each has its own user model."""
