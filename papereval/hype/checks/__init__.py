"""Do the numbers hold? Notes beside the score, which never change it."""
