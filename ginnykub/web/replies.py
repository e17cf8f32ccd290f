"""The base class of everything that the server sends as JSON, and the replies that routes share."""

from typing import Generic, TypeVar

from pydantic import BaseModel, ConfigDict


class ServerReply(BaseModel):
    """JSON for a script: a route's reply, the data embedded in a page, or a part of either."""

    model_config = ConfigDict(frozen=True, extra="forbid")


Payload = TypeVar("Payload", bound=ServerReply)


class EmptyReply(ServerReply):
    """The reply to a request that succeeded and has nothing to report."""


class IdReply(ServerReply):
    """The id of the game or the background task that a request created or changed."""

    id: str


class RefusalReply(ServerReply):
    """Why a request was refused. Any details of the error are sent as further keys."""

    model_config = ConfigDict(extra="allow")

    error: str
    code: str


class TaskStatus(ServerReply, Generic[Payload]):
    """The state of a background task: its progress, its refusal or its result.

    Only the fields for one of the three are set, and routes send only the fields that are set.
    """

    doing: str | None = None  # what the task is doing now, in words
    share: float | None = None  # how much of its work is done, from 0 to 1, if that is known
    refusal: RefusalReply | None = None
    result: Payload | None = None
