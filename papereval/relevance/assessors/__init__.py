"""The assessors. Each reports raw scores of 0-100; none applies the formula."""
