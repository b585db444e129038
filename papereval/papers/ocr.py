from ..errors import PaperEvalError


def read_pages(*args):
    raise PaperEvalError("OCR is not ready.")
