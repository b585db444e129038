"""The grammar behind the offline statistics reader."""
