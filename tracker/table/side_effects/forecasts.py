"""The `forecast` verb.

The first line that has any side effect loads this module. It imports `tracker.forecast` inside its functions, so that
such a line, often an `undo`, does not wait for that too.
"""

from tracker.core.commands.forecasts import ForecastWanted
from tracker.core.commands.refusal import Impossible
from tracker.core.commands.results import Results
from tracker.core.commands.side_effects import MakeForecast
from tracker.core.structs import replace
from tracker.table.reply import Reply
from tracker.table.state import Call


def forecast(call: Call, request: MakeForecast) -> Reply:
    from tracker.forecast.forecaster import Forecaster, fresh_seed
    from tracker.forecast.runner import Runner
    from tracker.forecast.wording import summary

    table = call.table
    _require_possible(call, request)
    seed = next(each for each in (request.seed, table.seed, fresh_seed()) if each is not None)
    if call.is_interactive:
        return Reply(results=Results(ForecastWanted(request.runs, seed, request.variation)))
    forecaster = Forecaster(table.fight, table.games, request.runs, seed, request.variation)
    Runner(forecaster).finish()
    found = forecaster.forecast()
    return replace(Reply.saying(*summary(found)), results=Results(found))


def preview(call: Call, request: MakeForecast) -> Reply:
    _require_possible(call, request)
    return call.decision.preview()


def _require_possible(call: Call, request: MakeForecast) -> None:
    from tracker.forecast.copies import find_copies
    from tracker.forecast.forecaster import require_two_sides

    # Where there is an event loop, only the host's own screen can wait for a forecast without stopping it.
    if call.table.hosting.has_event_loop and not call.is_interactive:
        raise Impossible(
            "A forecast from a seat would hold up the table for everyone. "
            "Make it at the host's own screen, or on that machine with: tracker forecast SAVE"
        )
    require_two_sides(call.table.fight)
    if request.variation:
        find_copies(request.variation.name, call.table.fight, call.table.games)
