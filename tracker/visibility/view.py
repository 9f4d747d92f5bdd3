"""The fight as a seat knows it.

A view is built field by field, so a new field of the state stays unknown to players until it is listed here.
`tests/visibility/test_fields.py` fails until someone has decided about it.
"""

from collections.abc import Iterable
from typing import TypeVar

from tracker.core.combatant import Action, Combatant, HitPoints
from tracker.core.event import Site
from tracker.core.fight import (
    PARTY,
    Apart,
    Counters,
    Effect,
    Fight,
    Group,
    Latest,
    Seat,
    SeenTurn,
    Setup,
    Sight,
    Squad,
    Timing,
    Turns,
)
from tracker.core.game import Game
from tracker.core.map import Declared, Grid, Template
from tracker.core.sheet import Familiarity, Sheet, SheetCounter
from tracker.core.state import Id
from tracker.core.structs import replace
from tracker.visibility.map import KnownMap
from tracker.visibility.onlookers import Onlooker
from tracker.visibility.secrets import closed_foes, condition_of, hidden, viewer_of


def seen_by(fight: Fight, game: Game, seat: Seat) -> Fight:
    """Builds all that is ever sent to a seat."""
    return Views(fight, game).of(seat)


class Views:
    """Every seat's view of one fight. Seats from whom the same things are hidden share most of the work."""

    def __init__(self, fight: Fight, game: Game) -> None:
        self._fight, self._game = fight, game
        self._builders: dict[tuple[frozenset[Id], Id | None], _Builder] = {}

    def of(self, seat: Seat) -> Fight:
        fight = self._fight
        if seat.gm:
            return fight
        hidden_ids, viewer = frozenset(hidden(fight, seat)), viewer_of(fight, seat)
        if (hidden_ids, viewer) not in self._builders:
            self._builders[hidden_ids, viewer] = _Builder(fight, self._game, hidden_ids, viewer, closed_foes(fight))
        return self._builders[hidden_ids, viewer].view_of(seat)


def with_real_sheets(fight: Fight, game: Game, seat: Seat) -> Fight:
    """Builds the fight that a player's command is carried out on. It never leaves the table.

    Hidden things are missing, as in their view. But foes have their real sheets, since a command may change those.
    """
    builder = _Builder(fight, game, frozenset(hidden(fight, seat)), viewer_of(fight, seat), closed=set())
    view = builder.view_of(seat)
    return replace(
        view,
        turns=replace(view.turns, round=fight.turns.round),
        counters=fight.counters,
        sheets={key: builder.real_sheet(key) for key in view.combatants},
        # Whole groups are kept, or a player who left one would take its hidden members out too.
        groups=fight.groups,
    )


class _Builder:
    """Builds views that lack the `hidden` things. It keeps no seat, so nothing of one seat's can reach another."""

    def __init__(self, fight: Fight, game: Game, hidden: frozenset[Id], viewer: Id | None, closed: set[Id]) -> None:
        self.fight, self.game, self.hidden, self.viewer = fight, game, hidden, viewer
        self.known_map = KnownMap(fight, hidden, viewer)
        self.people = {key: who for key, who in fight.combatants.items() if key not in hidden}
        self._common = self._with_people(
            self._without_people(), {key: "closed" if key in closed else "open" for key in self.people}
        )

    def view_of(self, seat: Seat) -> Fight:
        """Adds what only this seat knows to what is common."""
        view = self._with_people(self._common, dict.fromkeys(self._visible(seat.plays), "own"))
        declared = _by_id(self._declared(area, seat) for area in self.fight.declared.values())
        # A preview makes things, whose ids must not clash. The real counter would tell of what was made in secret.
        numbered = (view.combatants, view.effects, view.zones, view.links, view.features, view.groups, view.squads)
        last_id = max(max(each, default=0) for each in (*numbered, declared))
        return replace(view, latest=self._latest(seat), declared=declared, counters=Counters(last_id=last_id))

    def _without_people(self) -> Fight:
        """Builds the parts that do not depend on how well anyone is known."""
        fight, known_map = self.fight, self.known_map
        setup, grid = fight.setup, fight.grid
        return Fight(
            setup=Setup(setup.game, setup.mode, setup.title, setup.rules, setup.earlier_fights),
            turns=self._turns(),
            order=self._visible(fight.order),
            effects=_by_id(map(self._effect, fight.effects.values())),
            zones=known_map.zones,
            links=known_map.links,
            features=known_map.features,
            groups=_by_id(map(self._group, fight.groups.values())),
            squads=_by_id(map(self._squad, fight.squads.values())),
            apart=_by_id(map(self._apart, fight.apart.values())),
            grid=Grid(grid.width, grid.height, grid.hex) if grid else None,
            terrain=known_map.terrain,
            edges=known_map.edges,
            sights={} if self.viewer is None else {PARTY: Sight(zones=self._zones_in_sight())},
            known_ground=known_map.ground,
            seats={key: Seat(key, each.name, self._visible(each.plays), each.gm) for key, each in fight.seats.items()},
        )

    def _with_people(self, view: Fight, people: dict[Id, Familiarity]) -> Fight:
        """Returns a copy of the view in which those people are known that well."""
        with_actions = (key for key, known in people.items() if known != "closed" and key in self.fight.actions)
        return replace(
            view,
            combatants=view.combatants | {key: self._combatant(key, known) for key, known in people.items()},
            sheets=view.sheets | {key: self._sheet(key, known) for key, known in people.items()},
            actions=view.actions | {key: self._actions(key) for key in with_actions},
        )

    def real_sheet(self, key: Id) -> Sheet:
        sheet = self.fight.sheets[key]
        return sheet.without(self.hidden) if self.viewer is None else sheet.without_unseen(self.hidden)

    def _visible(self, keys: Iterable[Id]) -> tuple[Id, ...]:
        return tuple(key for key in keys if key in self.people)

    def _zones_in_sight(self) -> tuple[Id, ...]:
        if self.viewer is None:
            return tuple(self.known_map.zones)
        return tuple(key for key in self.fight.sights.get(self.viewer, Sight()).zones if key in self.known_map.zones)

    def _turns(self) -> Turns:
        turns = self.fight.turns
        active, number, takers = turns.active, turns.round, self._visible(turns.takers)
        if active is not None and not takers:
            # During a hidden combatant's turn, the last visible ones still seem to have it.
            if seen := self._seen_turn():
                # If those have since gone out of sight, nobody has it. An earlier turn would seem to start again.
                takers = self._visible(seen.takers) if seen.takers else self._last_to_act(seen.round)
                number = seen.round
            else:
                takers = self._last_to_act(turns.seen_round)
                number = max(self.people[takers[0]].had_turn if takers else 0, turns.seen_round)
        if active not in self.people:
            active = min(takers, key=lambda key: self.people[key].defeated, default=None)
        return Turns(
            round=number,
            active=active,
            serial=turns.serial,
            delayed=self._visible(turns.delayed),
            ended=turns.ended,
            asks_initiative=turns.asks_initiative,
            sharing=takers if len(takers) > 1 else (),
        )

    def _seen_turn(self) -> SeenTurn | None:
        return next((each for each in self.fight.turns.seen if each.viewer == self.viewer), None)

    def _last_to_act(self, seen_round: int) -> tuple[Id, ...]:
        since = max(seen_round, 1)
        people = map(self.people.__getitem__, self._visible(self.fight.order))
        acted = [who for who in people if who.had_turn >= since and who.took_turn]
        latest = max((who.took_turn for who in acted), default=0)
        return tuple(who.id for who in acted if who.took_turn == latest)

    def _latest(self, seat: Seat) -> Latest:
        """Each seat has its own `caught`, `passed` and `failed`, and hears only of attacks on its own characters."""
        own = seat.latest
        return Latest(
            caught=self._visible(own.caught),
            passed=self._visible(own.passed),
            failed=self._visible(own.failed),
            targets=tuple(key for key in own.targets if key in seat.plays and key in self.people),
            is_area=own.is_area,
            roller=own.roller if own.roller in self.people else None,
        )

    def _combatant(self, key: Id, familiarity: Familiarity) -> Combatant:
        who, is_closed = self.people[key], familiarity == "closed"
        return Combatant(
            id=who.id,
            name=who.name,
            side=who.side,
            kind=who.kind,
            init=who.init,
            defeated=who.defeated,
            condition=condition_of(self.fight, self.game, who) if is_closed else "",
            hp=HitPoints(who.hp.now, who.hp.most, who.hp.temp) if who.hp and not is_closed else None,
            size=who.size,
            build=who.build,
            flying=who.flying,
            special_vision=who.special_vision,
            whereabouts=who.whereabouts,
            zone=who.zone if who.zone in self.known_map.zones else None,
            feature=who.feature if who.feature in self.known_map.features else None,
            cell=who.cell,
            up=who.up,
            had_turn=who.had_turn,
            # A player learns only whether their own character has taken a turn, and not its serial.
            took_turn=min(who.took_turn, 1) if familiarity == "own" else 0,
            melee_received=who.melee_received,
            melee_made=who.melee_made if who.melee_made and who.melee_made[1] not in self.hidden else None,
            moved=None if is_closed else who.moved,
        )

    def _sheet(self, key: Id, familiarity: Familiarity) -> Sheet:
        sheet = self.fight.sheets[key].without(self.hidden)
        if self.viewer is not None:
            sheet = sheet.with_unseen_attacks(self.people)
        games_part = sheet.disclosed(familiarity)
        if familiarity == "closed":
            return games_part
        counters = (
            SheetCounter(each.name, each.left, each.most, each.reset, each.recharge, each.counts_up)
            for each in sheet.counters
        )
        return replace(
            games_part,
            scores=sheet.scores,
            init_dice=sheet.init_dice,
            resist=sheet.resist,
            immune=sheet.immune,
            weak=sheet.weak,
            counters=tuple(counters),
        )

    def _actions(self, key: Id) -> tuple[Action, ...]:
        return tuple(Action(each.name, each.options, each.is_default) for each in self.fight.actions[key])

    def _effect(self, effect: Effect) -> Effect | None:
        bearers, timing = self._visible(effect.bearers), effect.timing
        holder = effect.holder if effect.holder in self.people else None
        if (
            effect.secret
            or (effect.zone and effect.zone not in self._zones_in_sight())
            or not (bearers or holder or effect.zone)
        ):
            return None
        known = (
            Timing(timing.until, timing.anchor, timing.turns) if timing and timing.anchor not in self.hidden else None
        )
        return Effect(
            id=effect.id,
            name=effect.name,
            bearers=bearers,
            holder=holder,
            timing=known,
            impairs=effect.impairs,
            value=effect.value,
            is_held=effect.is_held and holder is not None,
            damage=effect.damage,
            damage_type=effect.damage_type,
            zone=effect.zone,
        )

    def _group(self, group: Group) -> Group | None:
        members = self._visible(group.members)
        # A group of one would tell of the member who is missing.
        if len(members) < 2 and members != group.members:
            return None
        return Group(group.id, members, self._visible(group.named), group.forced)

    def _squad(self, squad: Squad) -> Squad | None:
        # No squad of one is sent, even a whole one, or it would show whether someone is missing.
        if not squad.is_known(lambda key: key in self.people):
            return None
        return Squad(squad.id, squad.name, self._visible(squad.members))

    def _apart(self, said: Apart) -> Apart | None:
        return Apart(said.id, said.pair, said.words, said.far) if self.hidden.isdisjoint(said.pair) else None

    def _declared(self, area: Declared, seat: Seat) -> Declared | None:
        # Someone who has been removed may have been hidden, so their areas are left out too.
        if (area.by and area.by not in self.people) or (area.zones and self.hidden.issuperset(area.zones)):
            return None
        site = Site.of_declared(area)
        if site.is_area and not area.by and not Onlooker(self.fight, self.fight, seat).sees_area(site):
            return None
        return Declared(
            id=area.id,
            name=area.name,
            by=area.by,
            template=_template(area.template) if area.template else None,
            zones=tuple(key for key in area.zones if key not in self.hidden),
            occupants=tuple((key, place) for key, place in area.occupants if key in self.people),
            spared=self._visible(area.spared),
            landing=area.landing if area.by in seat.plays else {},
        )


def _template(template: Template) -> Template:
    return Template(
        shape=template.shape,
        origin=template.origin,
        size=template.size,
        span=template.span,
        toward=template.toward,
        up=template.up,
        height=template.height,
        shift=template.shift,
        true=template.true,
        with_origin=template.with_origin,
        rises=template.rises,
    )


T = TypeVar("T", Effect, Group, Squad, Apart, Declared)


def _by_id(items: Iterable[T | None]) -> dict[Id, T]:
    return {item.id: item for item in items if item}
