"""Carries out the work that verbs ask for outside the fight's state. `HANDLERS` is the one place that dispatches it."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec import Struct

from tracker.core.commands.side_effects import (
    AmendInBestiary,
    AnswerRequest,
    AskGm,
    GrantAccess,
    ImportFile,
    KeepInBestiary,
    MakeForecast,
    PointAt,
    RemoveFromBestiary,
    RestoreBestiary,
    RevokeAccess,
    RunSeveral,
    SaveAs,
    SetHosting,
    SetUpFight,
    SideEffect,
    UndoOrRedo,
    WriteScript,
)
from tracker.table import asking
from tracker.table.reply import Reply
from tracker.table.side_effects import amending, answers, bestiary, files, forecasts, seats, series, undo
from tracker.table.state import Call

E = TypeVar("E", bound=SideEffect)


class Handler(Struct, Generic[E], frozen=True):
    kind: type[E]
    run: Callable[[Call, E], Reply]
    preview: Callable[[Call, E], Reply] | None = None
    """Without this, the preview is whatever the verb itself answered."""


_ROWS: tuple[Handler[Any], ...] = (
    Handler(UndoOrRedo, undo.undo_or_redo, undo.preview),
    Handler(ImportFile, files.import_file, files.preview_import),
    Handler(SetUpFight, files.set_up_fight, files.preview_set_up),
    Handler(WriteScript, files.write_script),
    Handler(SaveAs, files.save_as),
    Handler(KeepInBestiary, bestiary.keep, bestiary.preview_keep),
    Handler(RemoveFromBestiary, bestiary.remove),
    Handler(AmendInBestiary, amending.amend, amending.preview_amend),
    Handler(RestoreBestiary, amending.restore, amending.preview_restore),
    Handler(GrantAccess, seats.grant_access),
    Handler(RevokeAccess, seats.revoke_access),
    Handler(SetHosting, seats.set_hosting),
    Handler(AnswerRequest, answers.answer_request, answers.preview),
    Handler(RunSeveral, series.run_several, series.preview),
    Handler(AskGm, asking.ask),
    Handler(PointAt, seats.point),
    Handler(MakeForecast, forecasts.forecast, forecasts.preview),
)
HANDLERS = {row.kind: row for row in _ROWS}


def run(call: Call, side_effect: SideEffect) -> Reply:
    return HANDLERS[type(side_effect)].run(call, side_effect)


def preview(call: Call, side_effect: SideEffect) -> Reply:
    handler = HANDLERS[type(side_effect)]
    return handler.preview(call, side_effect) if handler.preview else call.decision.preview()
