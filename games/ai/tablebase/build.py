"""Builds the files, one material balance after another.

Solving needs the smaller endings unpacked, so every value is also kept in a scratch file, a byte for
each position. It is deleted at the end, and until then lets a build that was stopped go on.
"""

import shutil
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
from tqdm import tqdm

from games.ai.builds import OWN, build_of
from games.ai.encoding import Geometry
from games.ai.jit import for_build
from games.ai.rules import set_rules
from games.ai.tablebase import blocks, counts, files, proof, retrograde
from games.ai.tablebase.material import LONGEST, Material, balances, man_squares, timed_pieces
from games.ai.tablebase.packing import pack
from games.engine import Draws, Ruleset, Side

Array = Any
Members = dict[str, bytes]


def positions(material: Material, geometry: Geometry) -> int:
    return sum(side.size(geometry) for side in material.sides)


def scratch_bytes(pieces: int) -> int:
    """At the most, for a ruleset with both kinds of draws."""
    return 2 * sum(positions(material, OWN.geometry) for material in balances(pieces))


def missing(ruleset: Ruleset, pieces: int) -> list[Material]:
    return [material for material in balances(pieces) if not files.path_of(ruleset, material).exists()]


def build(ruleset: Ruleset, pieces: int, scratch: Path) -> list[Path]:
    """Write each missing file of up to this many pieces. Returns their paths."""
    wanted, unwritten = balances(pieces), missing(ruleset, pieces)
    if not unwritten:
        return []
    scratch.mkdir(parents=True, exist_ok=True)
    solved = {material: scratch / f"{material.name}.solved" for material in wanted}
    needed = wanted[: wanted.index(unwritten[-1]) + 1]
    left = [material for material in needed if material in unwritten or not solved[material].exists()]
    geometry, stopped = build_of(ruleset).geometry, Event()
    total = len(ruleset.draws) * sum(positions(material, geometry) for material in left)
    progress = tqdm(desc=ruleset.label, total=total, unit=" positions", unit_scale=True, smoothing=0.02)
    solvers = [Solver(ruleset, draws, pieces, scratch, progress.update, stopped) for draws in ruleset.draws]
    with progress, ThreadPoolExecutor() as threads:
        try:
            for material in left:
                jobs = [
                    threads.submit(solver.solve, material, packs=material in unwritten) for solver in solvers
                ]
                if members := {name: part for job in jobs for name, part in job.result().items()}:
                    _write(files.path_of(ruleset, material), members)
                solved[material].touch()
        finally:
            stopped.set()  # Or Ctrl+C would wait for the whole balance.
    shutil.rmtree(scratch)
    return [files.path_of(ruleset, material) for material in unwritten]


def _write(path: Path, members: Members) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Under another name until it is whole, since a server may be looking for it.
    unfinished = path.with_suffix(".tmp")
    with zipfile.ZipFile(unfinished, "w") as archive:
        for name, content in members.items():
            # A ZipInfo has a fixed date, so that every build gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_LZMA)
    unfinished.replace(path)


def _placements(men: int, side: Side, geometry: Geometry) -> Array:
    """Of one side's men, by falling rank, so that a man's move leads to an earlier placement."""
    bits = sorted(geometry.bit_at.values(), reverse=side is Side.BLACK)[: man_squares(geometry)]
    return np.array([sum(1 << bit for bit in chosen) for chosen in combinations(bits[::-1], men)])


def _positions(material: Material, geometry: Geometry) -> Iterator[Array]:
    """All of a slice, a batch at a time. A row is the mover's pieces, the enemy's, and the kings."""
    bits = [1 << bit for bit in geometry.bit_at.values()]
    kings = (
        [sum(some) for some in combinations(bits, n)] for n in (material.own_kings, material.enemy_kings)
    )
    grids = np.meshgrid(_placements(material.enemy_men, Side.BLACK, geometry), *kings, indexing="ij")
    enemy_men, own_kings, enemy_kings = (grid.ravel() for grid in grids)
    for own_men in _placements(material.own_men, Side.RED, geometry):
        rows = np.column_stack([own_men | own_kings, enemy_men | enemy_kings, own_kings | enemy_kings])
        yield rows[np.bitwise_count(rows[:, 0] | rows[:, 1]) == material.pieces]


class Solver:
    """For one ruleset and draw rule."""

    def __init__(
        self,
        ruleset: Ruleset,
        draws: Draws,
        pieces: int,
        scratch: Path,
        advance: Callable[[int], object],
        stopped: Event,
    ) -> None:
        self._draws, self._scratch, self._advance, self._stopped = draws, scratch, advance, stopped
        self._problem = np.zeros(1, retrograde.PROBLEM)[0]
        self._build = build_of(ruleset)
        self._geometry = self._build.geometry
        self._solve_groups = for_build(retrograde.solve_groups, self._build)
        self._rule, self._limits = ruleset.draw_rule(draws), counts.limits_of(ruleset, draws)
        set_rules(self._problem["work"], ruleset, draws)
        self._problem["work"]["timed_pieces"] = self._timed_pieces = timed_pieces(ruleset)
        self._spans, start = {}, 0
        for side in (side for material in balances(pieces) for side in material.sides):
            self._problem["starts"][side.number] = start
            self._spans[side] = slice(start, start := start + side.size(self._geometry))

    def solve(self, material: Material, *, packs: bool) -> Members:
        """Every balance before this one must be solved. With `packs`, returns its file's members."""
        resets = retrograde.CAPTURES_AND_MEN if self._rule.men_make_progress else retrograde.CAPTURES
        to_reset = self._values("resets", material)
        stored = self._solve(material, to_reset, resets, self._rule.quiet_limit or 0, self._advance)
        to_end = None
        if material.pieces <= self._timed_pieces:
            to_end = self._values("ends", material)
            for side in material.sides:
                to_end[self._spans[side]] = to_reset[self._spans[side]]
            self._solve(material, to_end, retrograde.NOTHING, LONGEST, lambda _: None)
            if np.count_nonzero(to_end) != np.count_nonzero(to_reset):
                raise OverflowError(f"A win in {material.name} takes more than {LONGEST} turns.")
            if self._limits["covering"][material.number].any():
                self._apply_limits(material, to_end, to_reset)
        members = {}
        for side in material.sides if packs else ():
            span = self._spans[side]
            ends = None if to_end is None else to_end[span]
            for block, part, content in pack(to_reset[span], ends, stored[side]):
                members[files.member_name(self._draws, side, block, part)] = content
        return members

    def _apply_limits(self, material: Material, to_end: Array, to_reset: Array) -> None:
        work = self._problem["work"]
        addresses = blocks.addresses_in(self._build, self._problem["starts"], to_end, to_reset)
        work["block_addresses"] = addresses.ctypes.data
        for side in material.sides:
            span = self._spans[side]
            for batch in _positions(side, self._geometry):
                proof.apply_limits(
                    work, self._limits, batch, *map(np.asarray, (to_end[span], to_reset[span]))
                )
        to_end.flush()
        to_reset.flush()

    def _values(self, name: str, last: Material) -> Array:
        """Mapped afresh for each balance, so that only the slices in use take up memory."""
        path = self._scratch / f"{self._draws}-{name}.bin"
        size = self._spans[last.sides[-1]].stop
        return np.memmap(path, np.int8, "r+" if path.exists() else "w+", shape=size)

    def _solve(
        self, material: Material, values: Array, resets: int, limit: int, advance: Callable[[int], object]
    ) -> dict[Material, Array]:
        """Returns which positions of each slice are to be stored."""
        self._problem["resets"], self._problem["limit"] = resets, limit
        stored = {side: np.zeros(side.size(self._geometry), np.bool_) for side in material.sides}
        nodes = np.zeros((2, material.king_placements(self._geometry)), retrograde.NODE)
        own = _placements(material.own_men, Side.RED, self._geometry)
        enemy = _placements(material.enemy_men, Side.BLACK, self._geometry)
        for number, own_men in enumerate(own):
            if self._stopped.is_set():
                raise InterruptedError
            # With equal material, the placements left out are others seen from the other side.
            against = enemy[number:] if material == material.turned else enemy
            flags = stored[material], stored[material.turned]
            kings = material.own_kings, material.enemy_kings
            self._solve_groups(self._problem, np.asarray(values), *flags, nodes, own_men, against, *kings)
            advance(positions(material, self._geometry) // len(own))
        values.flush()
        return stored
