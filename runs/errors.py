"""Why an operation said no. Each door shows the message as it is, in its own form."""


class Refused(Exception):
    """The message is a sentence for the operator."""


class NotFound(Refused):
    pass


class Conflict(Refused):
    """The request does not fit the present state of the thing."""


class Unavailable(Refused):
    """Nothing was done, and the same request may work later."""


class Invalid(Refused):
    """A request that is well formed, but wrong in a way that only the stored data can show."""


class BadFile(Refused):
    pass


class TooLarge(Refused):
    pass
