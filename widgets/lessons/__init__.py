"""The lessons' playgrounds and blind scoring."""
