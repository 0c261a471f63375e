"""Measure bj against its speed targets. docs/performance.md has the method and the figures.

python tests/benchmarks/benchmark.py [PART...]
"""

import subprocess
import sys
import time
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from six_guests import host_a_night, memory_after_each_game
from timing import IMPORTS, SCRIPTS, Command, Cost, Game, Results, bj, compare, median_cost, run

HERE = Path(__file__).parent
SMALL, MEDIUM, LARGE = 100, 100_000, 1_000_000
SIMULATED, GYM_ROUNDS = 200_000_000, 100_000
XTERM = {"TERM": "xterm"}
VEGAS = ("--rules", "vegas")
# Only the loop is timed, so gymnasium's start-up doesn't count against it.
GYM = f"""
import time, gymnasium
env = gymnasium.make("Blackjack-v1")
env.reset(seed=1)
started = time.perf_counter()
for _ in range({GYM_ROUNDS}):
    (total, _, _), _ = env.reset()
    over = False
    while not over:
        (total, _, _), _, over, _, _ = env.step(int(total < 17))
print({GYM_ROUNDS} / (time.perf_counter() - started))
"""


def new_ledger(folder, name, hands, *friends):
    """A ledger, the export it was imported from, and what the import cost."""
    export, ledger = folder / f"{name}.csv", folder / f"{name}.db"
    # In a process of its own, because a child's peak memory starts from its parent's.
    run([sys.executable, HERE / "real_rounds.py", "hands", export, hands, *friends])
    return ledger, export, run(bj("history", "import", export, "--db", ledger))


def table(folder, results):
    """On a terminal, for a player with 100,000 hands that count towards her chips."""
    ledger, hands = folder / "alice.db", folder / "alice.csv"
    run(bj("simulate", "--rounds", MEDIUM, "--player=alice", "--export", hands, *VEGAS))
    hands.write_text(hands.read_text("utf-8").replace(",seeded,", ",random,"), "utf-8")
    run(bj("history", "import", hands, "--db", ledger))
    hers, starts, bets, ends = ("--player=alice", "--plain", "--db", ledger), [], [], []
    for number in range(9):
        game, challenge = (
            Game(bj("play", *VEGAS, *hers)),
            Game(bj("challenge", "play", number, *hers)),
        )
        door = Game(Command(bj(), {"BJ_DB": str(ledger), "TERM": "xterm"}))
        quick = Game(
            Command(bj("play", *VEGAS, "--quick", "--player=alice", "--db", ledger), XTERM)
        )
        starts.append([run(IMPORTS), game.start(), challenge.start(), door.start(), quick.start()])
        door.answer("q"), quick.answer("q")
        game.stand_until("play again?")
        bets.append(game.answer("y"))
        game.answer("q")
        ends.append(challenge.stand_until("Paste this"))
    imports, play, daily, door, quick = map(median_cost, zip(*starts, strict=True))
    results.at_most("`bj play`, to its first bet", play, "the imports", imports, None)
    results.at_most("quick play, to its first bet", quick, "the imports", imports, 1.7)
    results.at_most("the front door", door, "the imports", imports, 2)
    results.at_most("a later bet's prompt", median_cost(bets), "the limit", Cost(0.1, 0), 1)
    results.at_most("a challenge, to its first prompt", daily, "`bj play`", play, 1)
    results.at_most("its result", median_cost(ends), "the imports", imports, 3)


def daily(folder, results):
    """On a drawn table, with its pauses, answering the moment that each question is shown."""
    ledger, starts, marks = folder / "daily.db", [], []
    run(bj("stats", "--db", ledger))
    for day in range(1, 8):
        game = Game(Command(bj("daily", f"{day}d", "--player=al", "--db", ledger), XTERM))
        starts.append([run(IMPORTS), game.start()])
        marks.append(game.stand_for_marks())
    imports, start = map(median_cost, zip(*starts, strict=True))
    results.at_most("the daily, to its first prompt", start, "the imports", imports, 1.3)
    for name, costs in (
        ("the first", [own[0] for own in marks]),
        ("a later", chain(*(own[1:] for own in marks))),
    ):
        slowest = max(costs, key=attrgetter("seconds"))
        results.at_most(f"{name} mark, at its slowest", slowest, "the limit", Cost(0.3, 0), 1)


def hosted_game(folder, *more):
    """The host's own screen is plain, so that the dealer makes no pauses."""
    table = ("--rules=vegas,insurance=no", "--bet=1", "--plain", "--db", folder / "night.db")
    return bj("play", *table, *more), XTERM | {"XDG_DATA_HOME": str(folder)}


def report_waits(results, work, waits, limit):
    waits.sort(key=attrgetter("seconds"))
    for name, place in (("the median", 0.5), ("99 in 100", 0.99), ("the slowest", 1)):
        wait, target = waits[round(place * (len(waits) - 1))], 1 if place == 0.5 else None
        results.at_most(f"{work}, {name}", wait, "the limit", Cost(limit, 0), target)


def report_memory(results, megabytes):
    memory = f"{megabytes:.0f} MB", "150 MB", megabytes / 150, "under 1x", megabytes < 150
    results.add("the host, through 1,000 rounds", *memory)


def hosted(folder, results):
    game, env = hosted_game(folder, "--player=al")
    waits, megabytes = host_a_night(game, 1000, env)
    for typed, its_waits in waits.items():
        report_waits(results, f"{typed}, on all 7 screens", its_waits, 0.05)
    report_memory(results, megabytes)
    game, env = hosted_game(folder / "evening", "--player=al")
    _, second, *_, last = memory_after_each_game(game, 20, 12, env)
    sizes = f"{last:.0f} MB", f"{second:.0f} MB after the second", last / second
    results.add("the host, after 20 games", *sizes, "under 1.05x", last < 1.05 * second)


def pages(folder, results):
    from six_pages import memory_of_a_night, time_returns, time_taps

    game, env = hosted_game(folder)
    waits, size = time_taps(game, 60, env)
    report_waits(results, "a tap, on all 6 pages", waits, 0.05)
    results.add(
        "a first load", f"{size / 1000:.0f} kB", "50 kB", size / 5e4, "under 1x", size < 5e4
    )
    slowest = max(time_returns(*hosted_game(folder / "signal")), key=attrgetter("seconds"))
    results.at_most("a page, once its signal is back", slowest, "the limit", Cost(2, 0), 1)
    game, env = hosted_game(folder / "later")
    report_memory(results, memory_of_a_night(game, 1000, env))


def tournament(folder, results):
    """With plain screens, so that the dealer makes no pauses."""
    starts, waits = [], {0: [], 6: []}
    env = {"BJ_DB": str(folder / "ladder.db"), "BJ_PLAYER": "al", "BJ_PLAIN": "1"}
    for _ in range(9):
        run(Command(bj("stats"), env))
        door = Game(Command(bj(), env))
        opened, chosen = door.start(), door.answer("tournament")
        starts.append([run(IMPORTS), chosen, Cost(opened.seconds + chosen.seconds, 0)])
        door.answer("q"), door.answer("q")
    for number in range(3):
        for computers, its_waits in waits.items():
            flags = (f"--computers={computers}", "--bet=5", f"--seed={number}")
            game = Game(Command(bj("play", *VEGAS, "--player=al", *flags), env))
            game.start()
            time.sleep(1)  # as anyone takes to read the first cards
            its_waits += game.stand_through(12)
    imports, chosen, both = map(median_cost, zip(*starts, strict=True))
    results.at_most("from the door's prompt to the first bet", chosen, "the imports", imports, 1.5)
    results.at_most("from the shell, through the door", both, "the imports", imports, 1.5)
    for computers, its_waits in waits.items():
        report_waits(results, f"an answer, beside {computers} computers", its_waits, 0.1)


def tokens(folder, results):
    """Those of five friends, over more and more days."""
    costs = {}
    for number in (125, 500):
        run([sys.executable, HERE / "real_rounds.py", "tokens", chat := folder / "chat", number])
        add = bj("challenge", "add", "--db", folder / f"{number}.db")
        costs[number] = run(Command(add, stdin=chat))
    results.at_most("adding 500 tokens", costs[500], "the limit", Cost(10, 0), 1)
    results.at_most("the same", costs[500], "125 tokens", costs[125], 4)


def coach(folder, results):
    hardest = ("--rules", "8d h17 das rsa hsa=double double=any-cards es")
    commands = {
        "`bj --help`": (bj("--help"), 0.6),
        "`bj hint`, vegas": (bj("hint", "8 8", "--dealer", "6", *VEGAS), 1.5),
        "`bj hint`, the slowest table": (bj("hint", "2 2", "--dealer", "2", *hardest), 1.5),
        "`bj edge`, vegas": (bj("edge", *VEGAS), 1.25),
        "`bj edge`, the slowest table": (bj("edge", *hardest), 4),
        "`bj chart`, vegas": (bj("chart", *VEGAS), 4),
        "`bj chart`, the slowest table": (bj("chart", *hardest), 4),
    }
    beside_the_imports(results, commands, repeats=21)
    beside_the_imports(
        results, {"`bj chart --count hilo`": (bj("chart", "--count=hilo", *VEGAS), 40)}
    )


def company(folder, results):
    """At the classic table, whose dealer plays to beat every hand."""
    hand = ("hint", "A2", "--dealer", 2)
    alone, among = compare(bj(*hand), bj(*hand, "--waiting", 5, "--waiting", "A3"), repeats=21)
    limit = Cost(alone.seconds + 0.2, 0)
    results.at_most("`bj hint`, before two hands", among, "alone, and 0.2 s", limit, 1)

    def advice(number, *friends):
        cards = " ".join(["10", *["2"] * len(friends), "7", "4", *["3"] * len(friends), "5"])
        players = [f"--player={name}" for name in ("al", *friends)]
        game = Game(bj("play", *players, "--cards", cards, "--db", folder / f"{number}.db"))
        game.start()
        cost = game.answer("?")
        game.answer("q")
        return cost

    costs = [(advice(f"{number}a"), advice(f"{number}b", "bo", "cy")) for number in range(9)]
    alone, among = map(median_cost, zip(*costs, strict=True))
    limit = Cost(alone.seconds + 0.2, 0)
    results.at_most("the first `?`, before two hands", among, "alone, and 0.2 s", limit, 1)

    export, ledger = folder / "classic.csv", folder / "classic.db"
    run([sys.executable, HERE / "real_rounds.py", "classic", export, 30_000])
    run(bj("history", "import", export, "--db", ledger))
    first = run(bj("players", "rank", "--dealt=seeded", "--db", ledger))
    results.at_most("grading 10,000 rounds of three seats", first, "the limit", Cost(15, 0), 1)


def beside_the_imports(results, commands, repeats=3, megabytes=None):
    imports, *costs = compare(
        IMPORTS, *(command for command, _ in commands.values()), repeats=repeats
    )
    for (name, (_, limit)), cost in zip(commands.items(), costs, strict=True):
        results.at_most(name, cost, "the imports", imports, limit, megabytes)


def record(folder, results):
    alone, _, _ = new_ledger(folder, "alone", MEDIUM, "alice")
    friends, export, _ = new_ledger(folder, "friends", MEDIUM)
    sqlite_utils, flat = SCRIPTS / "sqlite-utils", folder / "flat.db"
    run([sqlite_utils, "insert", flat, "hands", export, "--csv", "--silent"])
    theirs = [sqlite_utils, "rows", flat, "hands", "--csv"]
    rows, ours = compare(theirs, bj("history", "export", "--db", friends), repeats=9)
    results.at_most("CSV export", ours, "`sqlite-utils rows`", rows, 1.2)
    hers, page = ("--player", "alice", "--db", alone), folder / "night.html"
    listed = partial(bj, "history", "list", "--db", friends)
    rank = bj("players", "rank", "--dealt", "seeded", "--db", friends)
    firsts = {"the first `bj review`": (bj("review", *hers), None), "the first rank": (rank, None)}
    beside_the_imports(results, firsts, repeats=1)
    commands = {
        "`bj stats`": (bj("stats", "--db", friends), 2),
        "`bj review`": (bj("review", *hers), 2),
        "`bj players rank`": (rank, 2),
        "`bj report`": (bj("report", "-o", page, "--db", friends), 3),
        "`bj progress`": (bj("progress", *hers), 4),
        "`bj history night`": (bj("history", "night", "--db", friends), 2),
        "`bj history list --sort`": (listed("--sort=biggest-win"), 2),
        "`bj history list --outcome`": (listed("--outcome=abandoned"), 2),
        "`bj history list --hand --sort`": (listed("--hand=soft 18", "--sort=biggest-loss"), 2),
        "`bj history list --mistakes --sort`": (listed("--mistakes", "--sort=biggest-loss"), 2),
    }
    beside_the_imports(results, commands, repeats=9, megabytes=300)
    size = page.stat().st_size
    results.add("the page", f"{size / 1000:.0f} kB", "1 MB", size / 1e6, "under 1x", size < 1e6)


def seasons(folder, results):
    """Five friends' game nights, with solo play and tournaments, all graded."""

    def game_nights(hands, nights):
        export, ledger = folder / f"{nights}.csv", folder / f"{nights}.db"
        run([sys.executable, HERE / "game_nights.py", export, hands, nights])
        run(bj("history", "import", export, "--db", ledger))
        run(bj("players", "rank", "--db", ledger))
        whole = bj("season", "--since=2000-01-01", "--db", ledger)
        return whole, bj("report", "-o", folder / "year.html", "--db", ledger), ledger

    *few, _ = game_nights(MEDIUM // 10, 40)
    whole, page, ledger = game_nights(MEDIUM, 400)
    commands = {
        "`bj season`": (bj("season", "--db", ledger), 2),
        "`bj season`, over all 400 nights": (whole, 2),
        "`bj report`": (page, 3),
    }
    beside_the_imports(results, commands, repeats=9)
    for name, small, large in zip(("`bj season`", "`bj report`"), few, (whole, page), strict=True):
        before, after = compare(small, large, repeats=5)
        results.at_most(f"growth of {name}", after, "40 nights", before, 10)


def simulation(folder, results):
    (folder / "numba.py").write_text("raise ImportError")
    plain, cache = {"PYTHONPATH": str(folder)}, {"NUMBA_CACHE_DIR": str(folder / "cache")}

    def simulate(rounds, *more, env=cache):
        return Command(bj("simulate", "--rounds", rounds, "--seed", 1, *VEGAS, *more), env)

    beside_the_imports(results, {"first run, compiling": (simulate(100_000), 25)}, repeats=1)

    def trip(hours):
        tables = "6d h17 das 6:5 min=10", "6d h17 das min=25", "2d h17 min=15"
        return Command(bj("trip", *tables, "--money=600", "--hours", hours), plain)

    risk = Command(bj("risk", "--chips=500", "--bet=15", "--rounds=1000", *VEGAS), plain)
    counter = Command(bj("risk", "--count=hilo", "--ramp=1,2,4,8,12"), plain)
    commands = {
        "`bj risk`, 1,000 rounds": (risk, 3),
        "`bj trip`, three tables": (trip(12), 7),
        "`bj risk --count`, without the extra": (counter, 25),
    }
    beside_the_imports(results, commands)
    hundred, thousand = compare(trip(100), trip(1000), repeats=3)
    results.at_most("`bj trip`, 1,000 hours", thousand, "100 hours", hundred, 10)

    run([sys.executable, "-c", GYM], folder / "gym.txt")
    theirs = float((folder / "gym.txt").read_text())
    counting = simulate(SIMULATED, "--count=hilo", "--ramp=1,2,4,8,12")
    spread = simulate(SIMULATED, "--count=hilo", "--spread=12")
    one, two, counted, best, slow = compare(
        simulate(SIMULATED),
        simulate(SIMULATED, "--jobs=2"),
        counting,
        spread,
        simulate(LARGE, env=plain),
        repeats=3,
    )
    for name, rounds, cost, limit in (
        ("200M rounds", SIMULATED, one, 750),
        ("200M rounds, counting", SIMULATED, counted, 500),
        ("1M rounds, without the extra", LARGE, slow, 5),
    ):
        ours = rounds / cost.seconds
        speeds = f"{ours:,.0f} rounds/s; {cost.megabytes:.0f} MB", f"gymnasium, {theirs:,.0f}"
        results.at_least(name, *speeds, ours / theirs, limit)
    times = f"{two.seconds:.1f} s", f"one core, {one.seconds:.1f} s"
    results.at_least("200M rounds, `--jobs 2`", *times, one.seconds / two.seconds, 1.7)
    results.at_most("200M rounds, `--spread`", best, "a given ramp", counted, 2)


def practice(folder, results):
    ledger, answers, hands = folder / "practice.db", folder / "answers.csv", folder / "hands.csv"
    run([sys.executable, HERE / "real_rounds.py", "answers", answers, 50_000, "alice"])
    run(bj("simulate", "--rounds", 2000, "--seed", 1, "--player=alice", "--export", hands, *VEGAS))
    for file in (answers, hands):
        run(bj("history", "import", file, "--db", ledger))
    hers = ("--player", "alice", "--db", ledger)
    beside_the_imports(
        results, {"`bj drill`, to its first question": (bj("drill", *hers), 4)}, repeats=9
    )
    beside_the_imports(
        results, {"`bj review --count`, 2,000 rounds": (bj("review", "--count=hilo", *hers), 60)}
    )


def scale(folder, results):
    small, _, _ = new_ledger(folder, "small", SMALL)
    medium, _, import_medium = new_ledger(folder, "medium", MEDIUM)
    large, export, import_large = new_ledger(folder, "large", LARGE)
    growth = {}

    for name, command in {
        "`bj stats`": ["stats"],
        "`bj stats --player`": ["stats", "--player", "alice"],
        "`bj history list`": ["history", "list"],
        # Its input is empty, so it greets all three and stops at the first bet.
        "starting a game": [
            "play",
            "--rules=vegas",
            "--player=alice",
            "--player=bob",
            "--player=carol",
        ],
    }.items():
        costs = compare(*(bj(*command, "--db", db) for db in (small, medium, large)), repeats=9)
        results.at_most(name, costs[2], "small ledger", costs[0], 1.5)
        growth[name] = costs[1:]

    alone, _, _ = new_ledger(folder, "large-alone", LARGE, "alice")
    hers = (bj("stats", "--player", "alice", "--db", db) for db in (small, alone))
    few, all_hers = compare(*hers, repeats=9)
    results.at_most("`bj stats --player`, who has every hand", all_hers, "small ledger", few, 1.5)
    run(review := bj("review", "--player", "alice", "--db", alone))
    beside_the_imports(results, {"`bj review`, the same": (review, 6)}, repeats=9, megabytes=300)

    sqlite_utils, flat = SCRIPTS / "sqlite-utils", folder / "flat.db"
    insert = run([sqlite_utils, "insert", flat, "hands", export, "--csv", "--silent"])
    results.at_most("import", import_large, "`sqlite-utils insert`", insert, 3, 200)
    growth["import"] = import_medium, import_large

    exports = (bj("history", "export", "--db", db) for db in (medium, large))
    rows, *costs = compare([sqlite_utils, "rows", flat, "hands", "--csv"], *exports, repeats=3)
    results.at_most("CSV export", costs[1], "`sqlite-utils rows`", rows, 1, 100)
    growth["CSV export"] = costs

    for name, (before, after) in growth.items():
        results.at_most(f"growth of {name}", after, "100,000 hands", before, LARGE // MEDIUM)


def main():
    each = (table, hosted, pages, tournament, daily, tokens, record, coach, company, practice)
    each += (seasons, simulation, scale)
    parts = {part.__name__: part for part in each}
    name, *others = sys.argv[1:] or parts
    if others:  # a process for each, because a child's peak memory starts from its parent's
        for part in (name, *others):
            subprocess.run([sys.executable, __file__, part], check=True)
        return
    results = Results()
    with TemporaryDirectory() as folder:
        parts[name](Path(folder), results)
    print(f"\n{name}\n")
    results.show()


if __name__ == "__main__":
    main()
