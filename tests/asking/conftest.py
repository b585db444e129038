import pytest

from papereval import Paper

TEXT = """# Tea and recall in night-shift bakers

## Abstract

We tested whether green tea improves recall in bakers. Recall rose after tea.

## Introduction

Night work harms memory. Bakers start before dawn, and many drink tea to stay alert.

## Methods

A total of 84 volunteers took part. Each drank tea or hot water from identical mugs.
The scorers were unaware of each baker's allocation. Recall was scored on a list of twenty words.

## Results

Recall was higher after tea, by 2.5 words. Mortality was zero. One oven <b>failed</b> during testing.

## Discussion

Tea may sharpen recall. One caveat is that all bakeries were in a single town.

## Acknowledgements

This work was supported by the Crumb Foundation.

## References

Doe J. Telescopes and quasars. 2020.
"""


@pytest.fixture(scope="session")
def paper():
    return Paper.from_text(TEXT)
