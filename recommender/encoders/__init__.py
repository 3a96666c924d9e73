"""Text to vectors. Heavy libraries are imported on first use, as a web-only install has none of them."""
