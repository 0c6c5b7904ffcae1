"""Run it with `make bench`. docs/performance.md has the method and the figures."""

import argparse
import gc
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from benchmarks.host import measures
from benchmarks.host.contenders import Contender, Floor, Parlorbot, Red

SERVERS = 2000
MOVES, SATURATING_MOVES, CHATTER = 1500, 3000, 8000

Samples = dict[tuple[str, str], list[float]]
"""By bot and measure."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="of an environment with parlorbot installed")
    parser.add_argument("--red", type=Path, metavar="PYTHON", help="of one with Red-DiscordBot")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--rate",
        type=int,
        default=measures.MOVES_A_SECOND,
        help="moves a second in the rounds; lower it if one core can't keep up",
    )
    parser.add_argument("--quick", action="store_true", help="leave out the last two parts")
    options = parser.parse_args()
    python = options.python.absolute()
    gc.disable()  # a pause in the simulator would show as the bot's latency

    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        folder = Path(scratch)
        floor = running.enter_context(Floor(python, folder / "floor", SERVERS))
        ours = running.enter_context(Parlorbot(python, folder / "ours", SERVERS))
        bots: list[Contender] = [floor, ours]
        if options.red:
            bots.append(running.enter_context(Red(options.red.absolute(), folder / "red", SERVERS)))
        _compare(bots, options.rounds, options.rate)
        if not options.quick:
            with Parlorbot(python, folder / "large", SERVERS, scale=10) as large:
                large.name = "ten times"
                _scale(ours, large, options.rounds, options.rate)
            _overload(ours)


def _sample(bots: list[Contender], rounds: int, rate: int) -> Samples:
    """The bots take turns, so that the machine's moods fall on all alike."""
    samples: Samples = defaultdict(list)
    for number in range(rounds + 1):
        for bot in bots:
            for game in bot.games:
                played = measures.play(bot, game, MOVES, rate)
                rushed = measures.play(bot, game, SATURATING_MOVES, None)
                if number:  # the first round warms up
                    samples[bot.name, f"{game} cpu"].append(played.cpu_ms)
                    samples[bot.name, f"{game} saturated"].append(rushed.cpu_ms)
                    samples[bot.name, "requests"].append(played.requests)
                    samples[bot.name, "latency"] += played.latencies_ms
            samples[bot.name, "chat cpu"].append(measures.chat(bot, CHATTER))
    return samples


def _compare(bots: list[Contender], rounds: int, rate: int) -> None:
    samples = _sample(bots, rounds, rate)

    def middle(measure: str) -> list[float]:
        in_snake = measure.replace("shiritori", "snake")  # the others have just the one game
        return [median(samples[it.name, measure] or samples[it.name, in_snake]) for it in bots]

    rows = {
        "CPU per Snake move, paced, ms": middle("snake cpu"),
        "CPU per Snake move, saturated, ms": middle("snake saturated"),
        "CPU per Shiritori move, paced, ms": middle("shiritori cpu"),
        "CPU per Shiritori move, saturated, ms": middle("shiritori saturated"),
        "CPU per chatter message, ms": middle("chat cpu"),
        "requests per move": middle("requests"),
        "latency, median, ms": middle("latency"),
        "latency, 99th percentile, ms": [
            quantiles(samples[b.name, "latency"], n=100)[-1] for b in bots
        ],
        "memory, MB": [bot.megabytes for bot in bots],
        "start-up, s": [bot.start_up_seconds for bot in bots],
    }
    print(f"| measure | {' | '.join(bot.name for bot in bots)} |\n{'|---' * (len(bots) + 1)}|")
    for name, (floor, *others) in rows.items():
        cells = [f"{floor:.3g}", *(f"{each:.3g} ({each / floor:.2f}×)" for each in others)]
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def _scale(usual: Contender, large: Contender, rounds: int, rate: int) -> None:
    samples = _sample([usual, large], rounds, rate)
    print("\nWith ten times the servers, timers and history:")
    for game in usual.games:
        before, after = (median(samples[bot.name, f"{game} cpu"]) for bot in (usual, large))
        print(
            f"- {game}: {before:.3g} ms a move becomes {after:.3g} ({after / before:.2f}×)",
            flush=True,
        )


def _overload(bot: Parlorbot) -> None:
    found = measures.overload(bot, seconds=30)
    print(
        f"\nAt {found.per_second:.0f} moves a second, on 50 requests a second: {found.stored:,} of "
        f"{found.played:,} stored, {found.rate_limited} answers of 429, and no word waited over "
        f"{found.longest_wait:.2f} s for a reaction to it or to a later one. Just after the "
        f"start, the longest wait was {found.longest_first_wait:.2f} s."
    )


main()
