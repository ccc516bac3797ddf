"""A GM's answer to a player's request."""

from dataclasses import replace

from bot.core.context import Context, changing, reading
from bot.core.posts import Replayed, post_for_button, store_answer
from bot.core.results import Result
from bot.features import effects, spells
from bot.features.requests import Request, Requested
from rules.errors import Fix, Refusal


class Decided(Result):
    """A new message: the request's card may have scrolled away, and an edit notifies nobody."""

    request: Request
    approved: bool
    link: str
    pings: tuple[int, ...]


@changing
async def decide(context: Context, request_id: int, *, approve: bool) -> Result:
    caller = context.caller
    request = (await post_for_button(caller, Request, request_id)).body
    context.require_gm("decide a request")
    if request.answer:
        return Replayed(request.answer)
    if request.decided:
        raise Refusal(f"That request was {request.decided}.")
    decided = replace(request, decided=f"{'approved' if approve else 'denied'} by {caller.name}")
    store_answer(context, request_id, lambda card: replace(decided, answer=card))
    if not approve:
        return Requested(request_id, decided, context.table.round)
    order, here = request.order, context.table.undeleted(request.targets)
    targets = [one for one in here if order.kind == "effect" or not one.npc]
    if not targets or (order.caster and order.caster not in context.table.characters):
        raise Refusal("The character that this was for has been deleted.", Fix("party"))
    caller.command, context.reason = request.command, f"asked by {request.asker}"
    by = f"{request.asker}, approved by {caller.name}"
    if order.caster:
        caster = context.table.characters[order.caster]
        return replace(spells.cast_approved(context, caster, order.name, targets), by=by)
    return replace(effects.give_now(context, order, targets), by=by, asked=True)


@reading
async def tell_decision(context: Context, request_id: int, *, approved: bool, link: str) -> Decided:
    post = await post_for_button(context.caller, Request, request_id)
    return Decided(post.body, approved, link, (post.user,) if context.table.pings else ())
