from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import TypedDict

# `flowsim generate` writes these types out, for an editor to find.
from store.abandoned import Document, IDerivation, Request, Response


class Cart(TypedDict):
    last_edit: int
    cents: int


class Derivation(IDerivation):
    def __init__(self, open: Request.Open) -> None:
        super().__init__(open)
        # The open carts. Only what `start_commit` saves survives a restart.
        self.carts: dict[str, Cart] = open.state
        # What this transaction changed, as a merge patch: None removes a cart.
        self.changed: dict[str, Cart | None] = {}

    def close(self, name: str) -> None:
        self.carts.pop(name, None)
        self.changed[name] = None

    async def track(self, read: Request.ReadTrack) -> AsyncIterator[Document]:
        edit = read.doc
        if edit.action == "pay":
            self.close(edit.cart)
            return
        cart = self.carts.setdefault(edit.cart, Cart(last_edit=edit.edit, cents=0))
        cart["last_edit"] = edit.edit
        cart["cents"] += edit.cents or 0
        self.changed[edit.cart] = cart
        return
        yield  # A transform must be a generator, even if it publishes nothing.

    async def expire(self, read: Request.ReadExpire) -> AsyncIterator[Document]:
        edit = read.doc
        cart = self.carts.get(edit.cart)
        if cart is None or cart["last_edit"] != edit.edit:
            return
        self.close(edit.cart)
        yield Document(cart=edit.cart, noticed_at=datetime.now(UTC).isoformat(), **cart)

    def start_commit(self, start_commit: Request.StartCommit) -> Response.StartedCommit:
        state = Response.StartedCommit.State(updated=self.changed, merge_patch=True)
        self.changed = {}
        return Response.StartedCommit(state=state)

    # Flow runs every test on one instance, and calls this in between.
    async def reset(self) -> None:
        self.carts = {}
        self.changed = {}
