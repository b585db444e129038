"""The offline judge: a checklist of the main text, weighed by five small fitted members."""
