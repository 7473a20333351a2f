"""The ways in which dnd5e's data can fail to give an answer."""


class FieldError(ValueError):
    """A value that cannot be read. `field` is its path within the summary or document."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}")
        self.field, self.cause = field, cause


class FormulaError(FieldError):
    """Text that is not plain arithmetic. What depends on it is left to the GM."""


class UnknownReferenceError(FormulaError):
    """A formula needs a value that is not at hand. It is reported, never read as 0."""

    def __init__(self, field: str, reference: str) -> None:
        super().__init__(field, f"{reference} is not known")
        self.reference = reference
